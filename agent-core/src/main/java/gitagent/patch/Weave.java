package gitagent.patch;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Successive versions of one file as a single list, in which each line knows the version that added
 * it and the one that removed it. Any version can be read with some edits made early or taken back.
 * That needs no merge, so it cannot conflict. Texts have one char for each byte.
 */
public final class Weave {
  /** A line with its ending. Two lines with the same text are still two lines. */
  public static final class Line {
    public final String text;
    public final int born;
    private int died = Integer.MAX_VALUE;

    private Line(String text, int born) {
      this.text = text;
      this.born = born;
    }

    /** The first version that no longer has it. */
    public int died() {
      return died;
    }

    public boolean isIn(int version) {
      return born <= version && version < died;
    }
  }

  /**
   * The smallest change: one line added, removed or replaced.
   *
   * @param run the stretch of changed lines that it is part of
   */
  public record Edit(Hunk run, @Nullable Line removed, @Nullable Line added) {
    public Line line() {
      return Objects.requireNonNull(added == null ? removed : added);
    }
  }

  private List<Line> lines;
  private int newest;

  /** Starts with version 0. */
  public Weave(String text) {
    lines = split(text).stream().map(line -> new Line(line, 0)).toList();
  }

  public static List<String> split(String text) {
    List<String> parts = new ArrayList<>();
    for (int from = 0; from < text.length(); ) {
      int end = text.indexOf('\n', from) + 1;
      parts.add(text.substring(from, end == 0 ? text.length() : end));
      from = end == 0 ? text.length() : end;
    }
    return parts;
  }

  /** The lines of all versions. */
  public List<Line> lines() {
    return Collections.unmodifiableList(lines);
  }

  /** For each line of any version, how many lines of this version come before it. */
  public Map<Line, Integer> linesAbove(int version) {
    Map<Line, Integer> above = new HashMap<>();
    int count = 0;
    for (Line line : lines) {
      above.put(line, count);
      count += line.isIn(version) ? 1 : 0;
    }
    return above;
  }

  /**
   * Adds the next version, and gives its edits in order.
   *
   * @param runs where it differs from the one before, in order
   */
  public List<Edit> add(String text, List<Hunk> runs) {
    List<String> next = split(text);
    List<Line> old = lines.stream().filter(line -> line.isIn(newest)).toList();
    newest++;
    List<Edit> edits = new ArrayList<>();
    // Each new line follows a line of the old version, or null at the start of the file.
    Map<@Nullable Line, List<Line>> following = new HashMap<>();
    for (Hunk run : runs) {
      if (run.oldTo() > old.size() || run.newTo() > next.size()) {
        throw mismatch();
      }
      List<Line> removed = old.subList(run.oldFrom(), run.oldTo());
      List<Line> added =
          next.subList(run.newFrom(), run.newTo()).stream()
              .map(line -> new Line(line, newest))
              .toList();
      Line previous = run.oldFrom() == 0 ? null : old.get(run.oldFrom() - 1);
      for (Edit edit : LinePairing.of(run, removed, added)) {
        edits.add(edit);
        if (edit.removed != null) {
          previous = edit.removed;
          previous.died = newest;
        }
        if (edit.added != null) {
          following.computeIfAbsent(previous, unused -> new ArrayList<>()).add(edit.added);
        }
      }
    }
    List<Line> woven = new ArrayList<>(following.getOrDefault(null, List.of()));
    for (Line line : lines) {
      woven.add(line);
      woven.addAll(following.getOrDefault(line, List.of()));
    }
    lines = woven;
    if (!text(newest, List.of(), List.of()).equals(text)) {
      throw mismatch();
    }
    return edits;
  }

  private static Failure mismatch() {
    return new Failure(
        ErrorCode.CHANGED_SINCE, "A file changed while its lines were being read.", "Try again.");
  }

  /**
   * One version, with some edits of later ones made and some of its own or earlier ones taken back.
   */
  public String text(int version, Collection<Edit> made, Collection<Edit> takenBack) {
    return text(version, made, takenBack, line -> line.text);
  }

  /** The same, with other bytes for each line. */
  public String text(
      int version,
      Collection<Edit> made,
      Collection<Edit> takenBack,
      Function<Line, String> bytes) {
    Set<@Nullable Line> in = new HashSet<>();
    Set<@Nullable Line> out = new HashSet<>();
    for (Edit edit : made) {
      in.add(edit.added);
      out.add(edit.removed);
    }
    for (Edit edit : takenBack) {
      in.add(edit.removed);
      out.add(edit.added);
    }
    StringBuilder text = new StringBuilder();
    boolean open = false;
    for (Line line : lines) {
      if ((line.isIn(version) || in.contains(line)) && !out.contains(line)) {
        // A line that once ended the file without a line break must not run into the next.
        text.append(open ? lineBreak() : "").append(bytes.apply(line));
        open = !line.text.endsWith("\n");
      }
    }
    return text.toString();
  }

  private String lineBreak() {
    return lines.stream()
            .map(line -> line.text)
            .filter(text -> text.endsWith("\n"))
            .findFirst()
            .filter(text -> text.endsWith("\r\n"))
            .isPresent()
        ? "\r\n"
        : "\n";
  }
}
