package gitagent.tools.conflict;

import gitagent.patch.ConflictPart;
import gitagent.patch.ConflictPart.Span;
import gitagent.secret.Redactor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One conflicting part as it is shown.
 *
 * @param conflict its number, under the name of the argument that takes it
 * @param line where its first marker is, counted from 1
 * @param base null unless git wrote it between the markers
 * @param before the lines just above it
 * @param cut whether a side is longer than what is here
 * @param reencoded whether its bytes are not text in the file's encoding
 */
record PartText(
    int conflict,
    int line,
    int endLine,
    String before,
    String mine,
    String theirs,
    @Nullable String base,
    String after,
    boolean cut,
    boolean reencoded) {

  /** The most of one side that is shown. Three of them must fit one result. */
  static final int MOST_BYTES = 14_000;

  private static final int CONTEXT_LINES = 3;
  private static final int CONTEXT_BYTES = 600;

  static PartText of(ConflictedFile file, int number, Sides sides) {
    ConflictPart part = file.part(number);
    List<Span> spans =
        Stream.of(part.ours(), part.theirs(), part.base()).filter(Objects::nonNull).toList();
    List<String> texts = new ArrayList<>();
    boolean reencoded = false;
    for (Span span : spans) {
      byte[] bytes = file.bytes(span.start(), Math.min(span.end(), span.start() + MOST_BYTES));
      String text = new String(bytes, file.reader().charset());
      boolean whole = span.size() <= MOST_BYTES;
      reencoded |= whole && !Arrays.equals(bytes, file.encode(text));
      // Half of a line may hold half of a secret, which would not be recognised.
      texts.add(whole ? text : text.substring(0, text.lastIndexOf('\n') + 1));
    }
    return new PartText(
        number,
        part.whole().from() + 1,
        part.whole().to(),
        above(file, part),
        texts.get(sides.mineIsOurs() ? 0 : 1),
        texts.get(sides.mineIsOurs() ? 1 : 0),
        texts.size() > 2 ? texts.get(2) : null,
        below(file, part),
        spans.stream().anyMatch(span -> span.size() > MOST_BYTES),
        reencoded);
  }

  private static String above(ConflictedFile file, ConflictPart part) {
    int place = file.marked().parts().indexOf(part);
    long limit = place == 0 ? 0 : file.marked().parts().get(place - 1).whole().end();
    long start = Math.max(limit, part.whole().start() - CONTEXT_BYTES);
    List<String> lines = lines(file, start, part.whole().start());
    int first = Math.max(start == limit ? 0 : 1, lines.size() - CONTEXT_LINES);
    return lines.stream().skip(first).collect(Collectors.joining());
  }

  private static String below(ConflictedFile file, ConflictPart part) {
    List<ConflictPart> parts = file.marked().parts();
    int next = parts.indexOf(part) + 1;
    long limit = next == parts.size() ? file.marked().size() : parts.get(next).whole().start();
    long end = Math.min(limit, part.whole().end() + CONTEXT_BYTES);
    return lines(file, part.whole().end(), end).stream()
        .filter(line -> end == limit || line.endsWith("\n"))
        .limit(CONTEXT_LINES)
        .collect(Collectors.joining());
  }

  private static List<String> lines(ConflictedFile file, long start, long end) {
    return lines(new String(file.bytes(start, end), file.reader().charset()));
  }

  /** Each with its line ending. */
  static List<String> lines(String text) {
    return text.isEmpty() ? List.of() : List.of(text.split("(?<=\n)"));
  }

  /** Without secrets. Each side is judged between its neighbours, which may say what it is. */
  PartText redacted(String path) {
    List<String> all = redactedAround(path, mine);
    return new PartText(
        conflict,
        line,
        endLine,
        all.get(0),
        all.get(1),
        redactedAround(path, theirs).get(1),
        base == null ? null : redactedAround(path, base).get(1),
        all.get(2),
        cut,
        reencoded);
  }

  private List<String> redactedAround(String path, String side) {
    List<String> all = lines(Redactor.redactFile(path, before + side + after));
    int from = lines(before).size();
    int to = from + lines(side).size();
    return Stream.of(all.subList(0, from), all.subList(from, to), all.subList(to, all.size()))
        .map(some -> String.join("", some))
        .toList();
  }

  /** For a person. The signs of a diff give the two sides two colours. */
  String display() {
    return "@@ conflict "
        + conflict
        + ", lines "
        + line
        + "-"
        + endLine
        + " @@\n"
        + signed("         | ", before)
        + side("+ mine   ", mine)
        + (base == null ? "" : side("  base   ", base))
        + side("- theirs ", theirs)
        + (cut ? "         (a side is too long to show whole)\n" : "")
        + signed("         | ", after);
  }

  private String side(String label, String text) {
    return text.isEmpty() && !cut ? label + "(no lines)\n" : signed(label + "| ", text);
  }

  private static String signed(String sign, String text) {
    return lines(text).stream()
        .map(line -> sign + line.replaceFirst("\r?\n\\z", "") + "\n")
        .collect(Collectors.joining());
  }
}
