package gitagent.tools.absorb;

import gitagent.contract.Outcome;
import gitagent.git.Commit;
import gitagent.patch.Hunk;
import gitagent.patch.Weave;
import gitagent.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which edit goes into which commit, and why the others stay. */
final class Placements {
  private static final int LISTED = 60;

  /**
   * Some lines that go into a commit.
   *
   * @param commit its hash before the rewrite
   */
  private record Placed(String path, String lines, String commit, String subject) {}

  private record Left(String path, @Nullable String lines, String reason) {}

  private final AbsorbRange range;
  private final SortedMap<Integer, List<Placed>> placed = new TreeMap<>();
  private final List<Left> left = new ArrayList<>();

  Placements(AbsorbRange range) {
    this.range = range;
  }

  /** Notes where the edits of a file go, and gives the version for each that has a home. */
  Map<Weave.Edit, Integer> place(FileHistory file) {
    String path = file.change().path().toString();
    Map<Weave.Edit, Integer> homes = new LinkedHashMap<>();
    Weave weave = file.weave();
    if (weave == null || file.edits().isEmpty()) {
      left.add(
          new Left(
              path,
              null,
              "it is no edit of lines; amend_commit can fold a whole file into a commit"));
      return homes;
    }
    EditHomes finder = new EditHomes(weave, range.line().size());
    for (List<Weave.Edit> stretch : file.stretches()) {
      Map<Weave.Edit, Integer> found = finder.of(stretch);
      for (int version : new LinkedHashSet<>(found.values())) {
        List<Weave.Edit> edits =
            stretch.stream().filter(edit -> found.getOrDefault(edit, 0) == version).toList();
        String lines = lines(stretch, edits);
        Optional<String> reason = whyNot(version, file);
        if (reason.isPresent()) {
          left.add(new Left(path, lines, reason.get()));
        } else {
          Commit commit = range.line().get(version - 1);
          placed
              .computeIfAbsent(version, unused -> new ArrayList<>())
              .add(new Placed(path, lines, commit.hash(), commit.subject()));
          edits.forEach(edit -> homes.put(edit, version));
        }
      }
    }
    return homes;
  }

  private Optional<String> whyNot(int version, FileHistory file) {
    if (version == EditHomes.OLDER) {
      return Optional.of("no commit of this branch wrote the lines there");
    } else if (version == EditHomes.UNCLEAR || version < file.firstPresent()) {
      return Optional.of("it could belong to more than one commit");
    }
    return Optional.ofNullable(range.spared().get(version))
        .map(
            why ->
                "it belongs to "
                    + range.line().get(version - 1).oneLine()
                    + ", which "
                    + why
                    + "; a base below that allows it");
  }

  /**
   * Where some edits of a stretch are in the new file. A stretch is divided only where it replaces
   * line for line.
   */
  private static String lines(List<Weave.Edit> stretch, List<Weave.Edit> edits) {
    Hunk run = stretch.get(0).run();
    if (edits.size() < stretch.size()) {
      return edits.stream()
          .map(edit -> "" + (run.newFrom() + 1 + stretch.indexOf(edit)))
          .collect(Collectors.joining(","));
    }
    return run.newTo() <= run.newFrom() + 1
        ? "" + Math.max(1, run.newTo())
        : (run.newFrom() + 1) + "-" + run.newTo();
  }

  /** The oldest version that takes an edit. */
  Optional<Integer> first() {
    return placed.keySet().stream().findFirst();
  }

  String words() {
    return Words.count(placed.values().stream().mapToInt(List::size).sum(), "edit")
        + " into "
        + Words.count(placed.size(), "commit");
  }

  String listing() {
    Stream<String> going =
        placed.entrySet().stream()
            .map(
                home ->
                    range.line().get(home.getKey() - 1).oneLine()
                        + " takes "
                        + Words.list(
                            home.getValue().stream()
                                .map(edit -> edit.path + ":" + edit.lines)
                                .toList(),
                            LISTED));
    Stream<String> staying =
        left.stream()
            .map(
                edit ->
                    edit.path
                        + (edit.lines == null ? "" : ":" + edit.lines)
                        + " stays: "
                        + edit.reason);
    return Words.lines(
        Stream.concat(going, staying), (long) placed.size() + left.size(), placed.size() + LISTED);
  }

  Outcome outcome() {
    String rest =
        left.isEmpty() ? "" : " Left uncommitted: " + Words.count(left.size(), "edit") + ".";
    return Outcome.of(
            placed.isEmpty()
                ? "No edit has a clear home, so nothing was absorbed."
                : "Absorbed " + words() + "." + rest)
        .with("absorbed", placed.values().stream().flatMap(List::stream).toList())
        .with("left", left);
  }
}
