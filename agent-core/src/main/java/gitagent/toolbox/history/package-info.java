/** Merging, and moving or rewriting commits. */
@NullMarked
package gitagent.toolbox.history;

import org.jspecify.annotations.NullMarked;
