package gitagent.tools.part;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.patch.Hunk;
import gitagent.patch.Weave;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Line numbers as a person writes them, such as "11" or "10-20,40". */
record LineRanges(List<Range> ranges) {
  private static final Pattern RANGE = Pattern.compile("([1-9]\\d{0,8})(?:(-)([1-9]\\d{0,8})?)?");

  private record Range(int first, int last) {}

  static LineRanges parse(String given) {
    List<Range> ranges = new ArrayList<>();
    String plain = given.strip().replaceAll("\\s*(-|–|\\.\\.)\\s*", "-");
    for (String part : plain.split("[,，\\s]+", -1)) {
      Matcher range = RANGE.matcher(part);
      int first = range.matches() ? Integer.parseInt(range.group(1)) : 0;
      int last =
          first == 0
              ? -1
              : range.group(2) == null
                  ? first
                  : range.group(3) == null ? Integer.MAX_VALUE : Integer.parseInt(range.group(3));
      if (last < first) {
        throw new Failure(
            ErrorCode.INVALID_ARGUMENTS,
            "\"" + given + "\" is not a list of lines.",
            "Write it as 11 or 10-20,40, counting from 1.");
      }
      ranges.add(new Range(first, last));
    }
    return new LineRanges(ranges);
  }

  /**
   * The edits at these lines of a version. A removed line has no number there. It goes with the new
   * line next to it or, where lines were only removed, with the line on either side.
   */
  List<Weave.Edit> among(List<Weave.Edit> edits, Weave weave, int version) {
    Map<Weave.Line, Integer> above = weave.linesAbove(version);
    List<Weave.Edit> chosen = new ArrayList<>();
    Set<Hunk> begun = new HashSet<>();
    for (Weave.Edit edit : edits) {
      int before = above.getOrDefault(edit.line(), 0);
      Hunk run = edit.run();
      boolean takes;
      if (edit.added() != null) {
        begun.add(run);
        takes = edit.added().isIn(version) && has(before + 1);
      } else if (run.newFrom() == run.newTo()) {
        takes = has(before) || has(before + 1);
      } else {
        takes = has(begun.contains(run) ? before : before + 1);
      }
      if (takes) {
        chosen.add(edit);
      }
    }
    return chosen;
  }

  /** These lines of a version. */
  List<Weave.Line> in(Weave weave, int version) {
    List<Weave.Line> lines = weave.lines().stream().filter(line -> line.isIn(version)).toList();
    return IntStream.range(0, lines.size()).filter(at -> has(at + 1)).mapToObj(lines::get).toList();
  }

  private boolean has(int line) {
    return ranges.stream().anyMatch(range -> range.first <= line && line <= range.last);
  }
}
