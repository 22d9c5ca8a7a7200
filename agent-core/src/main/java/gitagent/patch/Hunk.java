package gitagent.patch;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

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
    int removed = Integer.parseInt(Objects.requireNonNullElse(ranges.group(2), "1"));
    int added = Integer.parseInt(Objects.requireNonNullElse(ranges.group(4), "1"));
    // Git counts from 1, and names the line before an empty range.
    int oldFrom = Integer.parseInt(ranges.group(1)) - Math.min(removed, 1);
    int newFrom = Integer.parseInt(ranges.group(3)) - Math.min(added, 1);
    return new Hunk(oldFrom, oldFrom + removed, newFrom, newFrom + added);
  }
}
