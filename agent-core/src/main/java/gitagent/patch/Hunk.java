package gitagent.patch;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The old and the new lines of one part of a patch, counted from 0 and without their ends. */
public record Hunk(int oldFrom, int oldTo, int newFrom, int newTo) {
  /** A merge's header has an old range for each parent, of which this takes the first. */
  private static final Pattern HEADER =
      Pattern.compile("@+ -(\\d+)(?:,(\\d+))? [^+]*\\+(\\d+)(?:,(\\d+))? @");

  /** From a header such as "@@ -3,2 +3,4 @@". */
  static Hunk parse(String header) {
    Matcher ranges = HEADER.matcher(header);
    if (!ranges.lookingAt()) {
      throw new IllegalArgumentException("not the header of a hunk");
    }
    int removed = count(ranges.group(2));
    int added = count(ranges.group(4));
    // Git counts from 1, and names the line before an empty range.
    int oldFrom = Integer.parseInt(ranges.group(1)) - Math.min(removed, 1);
    int newFrom = Integer.parseInt(ranges.group(3)) - Math.min(added, 1);
    return new Hunk(oldFrom, oldFrom + removed, newFrom, newFrom + added);
  }

  /** In a merge's diff without context, git may count -1 lines and print that unsigned. */
  private static int count(@Nullable String digits) {
    return digits == null ? 1 : (int) Math.max(0, Long.parseUnsignedLong(digits));
  }
}
