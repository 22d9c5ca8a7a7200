package gitagent.rehearsal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import gitagent.error.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One version of a text file as its lines, for telling whether an edit lives on in another version.
 *
 * @param counts how often each line occurs
 */
record TextVersion(List<String> lines, Map<String, Long> counts) {
  static final TextVersion EMPTY = of(List.of());

  /** A larger file is compared only as a whole. */
  static final int MOST_BYTES = 8 << 20;

  static TextVersion of(List<String> lines) {
    return new TextVersion(
        lines, lines.stream().collect(Collectors.groupingBy(line -> line, Collectors.counting())));
  }

  /** Nothing for bytes that are binary or too many. Line endings do not count. */
  static Optional<TextVersion> of(byte[] bytes) {
    String text = new String(bytes, ISO_8859_1);
    return bytes.length > MOST_BYTES || text.indexOf('\0') >= 0
        ? Optional.empty()
        : Optional.of(of(text.lines().toList()));
  }

  /** Nothing for what is not a regular file. */
  static Optional<TextVersion> of(Path file) {
    if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
      return Optional.empty();
    }
    try (InputStream in = Files.newInputStream(file)) {
      return of(in.readNBytes(MOST_BYTES + 1));
    } catch (IOException e) {
      throw Failure.io("read " + file, e);
    }
  }

  /** The lines that this version has and another lacks altogether. */
  Set<String> without(TextVersion other) {
    return counts.keySet().stream()
        .filter(line -> !other.counts.containsKey(line))
        .collect(Collectors.toSet());
  }

  /** How many lines it has that another has not, or has less often. */
  long beyond(TextVersion other) {
    return counts.entrySet().stream()
        .mapToLong(line -> Math.max(0, line.getValue() - other.count(line.getKey())))
        .sum();
  }

  /** Whether a later version still has the edit that made this one from a base. */
  boolean livesOnIn(TextVersion later, TextVersion base) {
    Set<String> added = without(base);
    if (!added.isEmpty()) {
      TextVersion settled = later.outsideConflicts();
      return later.counts.keySet().containsAll(added)
          && base.without(this).stream().allMatch(line -> settled.count(line) < base.count(line));
    }
    // The edit only removed or repeated lines, so the later version must lean the same way.
    List<String> changed =
        base.counts.keySet().stream().filter(line -> count(line) != base.count(line)).toList();
    return !changed.isEmpty()
        && changed.stream()
            .allMatch(
                line ->
                    Long.signum(count(line) - base.count(line))
                        == Long.signum(later.count(line) - base.count(line)));
  }

  byte[] bytes() {
    return lines.stream()
        .map(line -> line + "\n")
        .collect(Collectors.joining())
        .getBytes(ISO_8859_1);
  }

  /** Without the stretches between conflict markers. */
  TextVersion outsideConflicts() {
    List<String> outside = new ArrayList<>();
    boolean inside = false;
    for (String line : lines) {
      inside |= line.startsWith("<<<<<<<");
      if (!inside) {
        outside.add(line);
      }
      inside &= !line.startsWith(">>>>>>>");
    }
    return of(outside);
  }

  private long count(String line) {
    return counts.getOrDefault(line, 0L);
  }
}
