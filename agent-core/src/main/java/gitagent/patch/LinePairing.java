package gitagent.patch;

import java.util.ArrayList;
import java.util.List;

/** Says which new line replaces which old one in a stretch of changed lines. Git does not say. */
public final class LinePairing {
  /** Beyond this many comparisons, lines are paired in the order in which they come. */
  private static final long MOST_COMPARED = 40_000;

  private LinePairing() {}

  static List<Weave.Edit> of(Hunk run, List<Weave.Line> removed, List<Weave.Line> added) {
    int old = removed.size();
    int fresh = added.size();
    boolean inOrder = old == fresh || (long) old * fresh > MOST_COMPARED || old == 0 || fresh == 0;
    // Each cell holds the greatest likeness that the lines from there on can be paired with.
    int[][] best = new int[inOrder ? 0 : old + 1][fresh + 1];
    for (int i = old - 1; i >= 0 && !inOrder; i--) {
      for (int j = fresh - 1; j >= 0; j--) {
        int paired = 1 + likeness(removed.get(i).text, added.get(j).text) + best[i + 1][j + 1];
        best[i][j] = Math.max(paired, Math.max(best[i + 1][j], best[i][j + 1]));
      }
    }
    List<Weave.Edit> edits = new ArrayList<>();
    for (int i = 0, j = 0; i < old || j < fresh; ) {
      boolean both = i < old && j < fresh;
      if (both
          && (inOrder
              || best[i][j]
                  == 1 + likeness(removed.get(i).text, added.get(j).text) + best[i + 1][j + 1])) {
        edits.add(new Weave.Edit(run, removed.get(i++), added.get(j++)));
      } else if (j == fresh || (both && best[i][j] == best[i + 1][j])) {
        edits.add(new Weave.Edit(run, removed.get(i++), null));
      } else {
        edits.add(new Weave.Edit(run, null, added.get(j++)));
      }
    }
    return edits;
  }

  /** Whether most of the shorter of two lines is still there in the other. */
  public static boolean isCorrection(String one, String other) {
    return 4 * shared(one.strip(), other.strip())
        >= 3 * Math.min(one.strip().length(), other.strip().length());
  }

  /** From 0 to 100, how much of two lines is the same. */
  private static int likeness(String one, String other) {
    String a = one.strip();
    String b = other.strip();
    return a.equals(b) ? 100 : 200 * shared(a, b) / (a.length() + b.length());
  }

  /** How many characters are the same at the start and the end. */
  private static int shared(String a, String b) {
    int most = Math.min(a.length(), b.length());
    int start = 0;
    while (start < most && a.charAt(start) == b.charAt(start)) {
      start++;
    }
    int end = 0;
    while (start + end < most && a.charAt(a.length() - 1 - end) == b.charAt(b.length() - 1 - end)) {
      end++;
    }
    return start + end;
  }
}
