package gitagent.tools.absorb;

import gitagent.patch.LinePairing;
import gitagent.patch.Weave;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Says which commit each edit of a file belongs to. A changed line belongs to the commit that wrote
 * it, unless the edit carries on what a later commit did to the next line. A new line belongs to
 * the newest commit that worked next to it.
 */
final class EditHomes {
  /** The version of lines that are older than every commit of the line. */
  static final int OLDER = 0;

  static final int UNCLEAR = -1;

  private static final Pattern WORD = Pattern.compile("[\\w\\x80-\\xff]{3,}");

  /**
   * A word in camel case or with an underscore, which is a program's name for something and no
   * plain English.
   */
  private static final Pattern NAME =
      Pattern.compile("\\b(?=\\w*(?:[a-z][A-Z]|[a-zA-Z]_[a-zA-Z]))\\w+");

  private final List<Weave.Line> lines;
  private final Map<Weave.Line, Integer> positions = new HashMap<>();
  private final Map<String, Integer> firstUses = new HashMap<>();
  private final int head;

  EditHomes(Weave weave, int head) {
    this.head = head;
    lines = weave.lines();
    for (Weave.Line line : lines) {
      positions.put(line, positions.size());
      if (line.born <= head) {
        NAME.matcher(line.text)
            .results()
            .forEach(name -> firstUses.merge(name.group(), line.born, Math::min));
      }
    }
  }

  /** The version that each edit of one stretch goes into. */
  Map<Weave.Edit, Integer> of(List<Weave.Edit> stretch) {
    SortedSet<Integer> writers =
        stretch.stream()
            .flatMap(edit -> Stream.ofNullable(edit.removed()))
            .map(line -> line.born)
            .collect(Collectors.toCollection(TreeSet::new));
    boolean lineForLine = stretch.stream().allMatch(EditHomes::isCorrection);
    Map<Weave.Edit, Integer> homes = new LinkedHashMap<>();
    Optional<Integer> later =
        writers.isEmpty()
            ? Optional.of(neighbours(stretch).last())
            : carriedOn(stretch, writers.last());
    if (later.isEmpty() && writers.size() > 1 && lineForLine) {
      stretch.forEach(edit -> homes.put(edit, Objects.requireNonNull(edit.removed()).born));
    } else {
      int home = later.orElseGet(() -> writers.size() > 1 ? UNCLEAR : writers.last());
      stretch.forEach(edit -> homes.put(edit, home));
    }
    int needed = lastToBringAName(stretch);
    homes.replaceAll((edit, home) -> home > OLDER ? Math.max(home, needed) : home);
    return homes;
  }

  /**
   * An edit that uses a name such as parseLine cannot come before the commit that brings that name
   * into the file.
   */
  private int lastToBringAName(List<Weave.Edit> stretch) {
    return words(stretch.stream().flatMap(edit -> Stream.ofNullable(edit.added()))).stream()
        .mapToInt(word -> firstUses.getOrDefault(word, OLDER))
        .max()
        .orElse(OLDER);
  }

  /**
   * The first version that can take a stretch: it has the lines that change or, for new lines, one
   * next to them.
   */
  int earliest(List<Weave.Edit> stretch) {
    return stretch.stream()
        .flatMap(edit -> Stream.ofNullable(edit.removed()))
        .map(line -> line.born)
        .max(Integer::compare)
        .orElseGet(() -> neighbours(stretch).first());
  }

  /**
   * The later commit next to some changed lines, if the edit continues its work: it brings in the
   * same words, as where a rename missed a line, or both rewrite one passage. A small correction of
   * a line that an earlier commit wrote is no rewrite.
   */
  private Optional<Integer> carriedOn(List<Weave.Edit> stretch, int writer) {
    int later = neighbours(stretch).last();
    if (later <= writer) {
      return Optional.empty();
    }
    boolean corrects = writer != OLDER && stretch.stream().allMatch(EditHomes::isCorrection);
    return Optional.of(later)
        .filter(
            version ->
                sharesWords(stretch, version) || (!corrects && rewroteNextTo(stretch, version)));
  }

  private static boolean isCorrection(Weave.Edit edit) {
    return edit.removed() != null
        && edit.added() != null
        && LinePairing.isCorrection(edit.removed().text, edit.added().text);
  }

  /** Whether a commit took out a line there, as opposed to only putting new ones in. */
  private boolean rewroteNextTo(List<Weave.Edit> stretch, int version) {
    return Stream.of(-1, 1)
        .anyMatch(
            step ->
                outward(stretch, step)
                    .takeWhile(line -> !line.isIn(head) || line.born == version)
                    .limit(2)
                    .anyMatch(line -> line.died() == version));
  }

  /** The lines of all versions from one end of a stretch on, upward for -1 and downward for 1. */
  private Stream<Weave.Line> outward(List<Weave.Edit> stretch, int step) {
    Weave.Edit end = stretch.get(step < 0 ? 0 : stretch.size() - 1);
    int from =
        positions.getOrDefault(step < 0 && end.removed() != null ? end.removed() : end.line(), 0);
    return IntStream.iterate(from + step, at -> at >= 0 && at < lines.size(), at -> at + step)
        .mapToObj(lines::get)
        .filter(line -> line.born <= head);
  }

  /** The commits that wrote the lines above and below a stretch, or that removed lines there. */
  private SortedSet<Integer> neighbours(List<Weave.Edit> stretch) {
    SortedSet<Integer> versions = new TreeSet<>();
    for (int step : List.of(-1, 1)) {
      IntStream removers =
          outward(stretch, step).takeWhile(line -> !line.isIn(head)).mapToInt(Weave.Line::died);
      IntStream writer =
          outward(stretch, step)
              .filter(line -> line.isIn(head))
              .limit(1)
              .mapToInt(line -> line.born);
      versions.add(IntStream.concat(removers, writer).max().orElse(OLDER));
    }
    return versions;
  }

  /**
   * Whether a commit brought in a word that the edits bring in, or took out one that they take out.
   */
  private boolean sharesWords(List<Weave.Edit> stretch, int version) {
    Set<String> added = words(stretch.stream().flatMap(edit -> Stream.ofNullable(edit.added())));
    Set<String> removed =
        words(stretch.stream().flatMap(edit -> Stream.ofNullable(edit.removed())));
    Set<String> written = words(lines.stream().filter(line -> line.born == version));
    Set<String> erased = words(lines.stream().filter(line -> line.died() == version));
    return added.stream()
            .anyMatch(
                word -> !removed.contains(word) && written.contains(word) && !erased.contains(word))
        || removed.stream()
            .anyMatch(
                word -> !added.contains(word) && erased.contains(word) && !written.contains(word));
  }

  private static Set<String> words(Stream<Weave.Line> lines) {
    return lines
        .flatMap(line -> WORD.matcher(line.text).results())
        .map(MatchResult::group)
        .collect(Collectors.toSet());
  }
}
