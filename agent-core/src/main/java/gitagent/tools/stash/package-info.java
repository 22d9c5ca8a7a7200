/** Stashes. */
@NullMarked
package gitagent.tools.stash;

import org.jspecify.annotations.NullMarked;
