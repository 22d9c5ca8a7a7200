/** The one way to capture and restore files and index entries, byte for byte. */
@NullMarked
package gitagent.worktree;

import org.jspecify.annotations.NullMarked;
