package gitagent.tools.commit;

import gitagent.patch.FileChange;
import gitagent.patch.Hunk;
import org.jspecify.annotations.Nullable;

/**
 * The smallest part of a change that a split can move: a hunk, or a whole file.
 *
 * @param hunk null for a whole file
 * @param text the start of its diff, for a model
 */
record Piece(FileChange file, @Nullable Hunk hunk, String text) {
  String describe() {
    return hunk == null
        ? file.describe()
        : "part of " + file.path() + " (lines " + (hunk.newFrom() + 1) + "-" + hunk.newTo() + ")";
  }
}
