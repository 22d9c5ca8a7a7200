/** Status, diffs, staging and discarding. */
@NullMarked
package gitagent.tools.worktree;

import org.jspecify.annotations.NullMarked;
