/** Stashes. */
@NullMarked
package gitagent.toolbox.stash;

import org.jspecify.annotations.NullMarked;
