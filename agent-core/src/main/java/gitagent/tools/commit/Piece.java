package gitagent.tools.commit;

import gitagent.git.FileChange;
import org.jspecify.annotations.Nullable;

/**
 * The smallest part of a change that a split can move: a hunk, or a whole file.
 *
 * @param hunk null for a whole file
 * @param text the start of its diff, for a model
 */
record Piece(FileChange file, @Nullable Hunk hunk, String text) {
  /** Two ranges of lines, counted from 0 and without their ends. */
  record Hunk(int oldFrom, int oldTo, int newFrom, int newTo) {
    /** From a header such as "@ -3,2 +3,4 @@". */
    static Hunk parse(String header) {
      String[] words = header.split(" ", 4);
      int[] old = range(words[1]);
      int[] fresh = range(words[2]);
      return new Hunk(old[0], old[1], fresh[0], fresh[1]);
    }

    /** Git names the line before an empty range. */
    private static int[] range(String word) {
      String[] numbers = word.substring(1).split(",", 2);
      int count = numbers.length == 1 ? 1 : Integer.parseInt(numbers[1]);
      int from = Integer.parseInt(numbers[0]) - (count == 0 ? 0 : 1);
      return new int[] {from, from + count};
    }
  }

  String describe() {
    return hunk == null
        ? file.describe()
        : "part of " + file.path() + " (lines " + (hunk.newFrom + 1) + "-" + hunk.newTo + ")";
  }
}
