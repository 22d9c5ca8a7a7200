package gitagent.tools.absorb;

import gitagent.patch.LinePairing;
import gitagent.patch.Weave;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Says which commit each edit of a file belongs to. A changed line belongs to the commit that wrote
 * it, and a new line to the commit that wrote the lines around it. Where those point to several
 * commits, the edit must share words with just one of them.
 */
final class EditHomes {
  /** The version of lines that are older than every commit of the line. */
  static final int OLDER = 0;

  static final int UNCLEAR = -1;

  private static final Pattern WORD = Pattern.compile("[\\w\\x80-\\xff]{3,}");
  private static final int ALIKE = 50;

  private final List<Weave.Line> lines;
  private final Map<Weave.Line, Integer> positions = new HashMap<>();
  private final int head;

  EditHomes(Weave weave, int head) {
    this.head = head;
    lines = weave.lines();
    lines.forEach(line -> positions.put(line, positions.size()));
  }

  /** The version that each edit of one stretch goes into. */
  Map<Weave.Edit, Integer> of(List<Weave.Edit> stretch) {
    SortedSet<Integer> writers =
        stretch.stream()
            .flatMap(edit -> Stream.ofNullable(edit.removed()))
            .map(line -> line.born)
            .collect(Collectors.toCollection(TreeSet::new));
    boolean lineForLine =
        stretch.stream()
            .allMatch(
                edit ->
                    edit.removed() != null
                        && edit.added() != null
                        && LinePairing.likeness(edit.removed().text, edit.added().text) >= ALIKE);
    Map<Weave.Edit, Integer> homes = new LinkedHashMap<>();
    if (writers.size() > 1 && lineForLine) {
      stretch.forEach(edit -> homes.put(edit, Objects.requireNonNull(edit.removed()).born));
    } else {
      int home = writers.isEmpty() ? ofNewLines(stretch) : ofChangedLines(stretch, writers);
      stretch.forEach(edit -> homes.put(edit, home));
    }
    return homes;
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

  private int ofNewLines(List<Weave.Edit> stretch) {
    SortedSet<Integer> around = neighbours(stretch);
    around.remove(OLDER);
    return around.size() < 2
        ? around.stream().findFirst().orElse(OLDER)
        : byWords(stretch, around).orElse(UNCLEAR);
  }

  /**
   * A later commit next to the lines takes the edit if it brought in the edit's new words, as in a
   * rename that missed a line.
   */
  private int ofChangedLines(List<Weave.Edit> stretch, SortedSet<Integer> writers) {
    int newest = writers.last();
    SortedSet<Integer> later = neighbours(stretch).tailSet(newest + 1);
    Set<Integer> candidates = new TreeSet<>(later);
    candidates.add(newest);
    candidates.remove(OLDER);
    boolean clear = writers.size() == 1;
    return clear && later.isEmpty()
        ? newest
        : byWords(stretch, candidates).orElse(clear ? newest : UNCLEAR);
  }

  /** The commits that wrote the lines above and below a stretch, or that removed lines there. */
  private SortedSet<Integer> neighbours(List<Weave.Edit> stretch) {
    SortedSet<Integer> versions = new TreeSet<>();
    for (int step : List.of(-1, 1)) {
      Weave.Edit end = stretch.get(step < 0 ? 0 : stretch.size() - 1);
      Weave.Line outermost = step < 0 && end.removed() != null ? end.removed() : end.line();
      SortedSet<Integer> removers = new TreeSet<>(Set.of(OLDER));
      for (int at = positions.getOrDefault(outermost, 0) + step;
          at >= 0 && at < lines.size();
          at += step) {
        Weave.Line line = lines.get(at);
        if (line.isIn(head)) {
          removers.add(line.born);
          break;
        } else if (line.born <= head) {
          removers.add(line.died());
        }
      }
      versions.add(removers.last());
    }
    return versions;
  }

  /** The one commit whose own lines have the most of the words that the edits bring in. */
  private Optional<Integer> byWords(List<Weave.Edit> stretch, Set<Integer> candidates) {
    Set<String> brought = words(stretch.stream().flatMap(edit -> Stream.ofNullable(edit.added())));
    brought.removeAll(words(stretch.stream().flatMap(edit -> Stream.ofNullable(edit.removed()))));
    NavigableMap<Long, List<Integer>> scores = new TreeMap<>();
    for (int version : candidates) {
      Set<String> own = words(lines.stream().filter(line -> line.born == version));
      own.removeAll(words(lines.stream().filter(line -> line.died() == version)));
      scores
          .computeIfAbsent(
              brought.stream().filter(own::contains).count(), unused -> new ArrayList<>())
          .add(version);
    }
    return Optional.ofNullable(scores.lastEntry())
        .filter(best -> best.getKey() > 0 && best.getValue().size() == 1)
        .map(best -> best.getValue().get(0));
  }

  private static Set<String> words(Stream<Weave.Line> lines) {
    return lines
        .flatMap(line -> WORD.matcher(line.text).results())
        .map(MatchResult::group)
        .collect(Collectors.toCollection(HashSet::new));
  }
}
