/** Status, diffs, staging and discarding. */
@NullMarked
package gitagent.toolbox.worktree;

import org.jspecify.annotations.NullMarked;
