package gitagent.rehearsal;

import gitagent.contract.Forecast;
import gitagent.git.Repo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Shortens a part of the graph to a few rows.
 *
 * @param commits children first, each with its parents
 * @param anchors those that must have a row of their own
 * @param only those that are new, or that leave
 */
record SketchRows(Map<String, List<String>> commits, Set<String> anchors, Set<String> only) {

  private static final int MARKED_SHOWN = 3;
  private static final int MOST_LABELS = 20;
  private static final int LONGEST_SUBJECT = 200;

  List<Forecast.Row> rows(Repo repo, Map<String, List<String>> labels) {
    List<List<String>> runs = runs();
    Map<String, String> rowOf = new HashMap<>();
    runs.forEach(run -> run.forEach(hash -> rowOf.put(hash, run.get(0))));
    Map<String, String> subjects = new HashMap<>();
    repo.log(Set.copyOf(rowOf.values()), List.of(), "--no-walk")
        .forEach(commit -> subjects.put(commit.hash(), commit.subject()));
    List<Forecast.Row> rows = new ArrayList<>();
    for (List<String> run : runs) {
      String hash = run.get(0);
      List<String> parents =
          run.stream()
              .flatMap(member -> commits.getOrDefault(member, List.of()).stream())
              .filter(parent -> run.size() == 1 || rowOf.containsKey(parent))
              .map(parent -> rowOf.getOrDefault(parent, parent))
              .filter(parent -> !parent.equals(hash))
              .distinct()
              .toList();
      String subject = run.size() > 1 ? "" : subjects.getOrDefault(hash, "");
      List<String> names = run.size() > 1 ? List.of() : labels.getOrDefault(hash, List.of());
      rows.add(
          new Forecast.Row(
              hash,
              parents,
              subject.substring(0, Math.min(subject.length(), LONGEST_SUBJECT)),
              run.size(),
              only.contains(hash),
              names.stream().limit(MOST_LABELS).toList()));
    }
    return rows;
  }

  /** The commits of each row. Those that are left out share one with their like neighbours. */
  private List<List<String>> runs() {
    Set<String> shown = new HashSet<>(anchors);
    commits.keySet().stream().filter(only::contains).limit(MARKED_SHOWN).forEach(shown::add);
    List<List<String>> runs = new ArrayList<>();
    String previous = null;
    for (String hash : commits.keySet()) {
      if (previous == null
          || shown.contains(previous)
          || shown.contains(hash)
          || only.contains(previous) != only.contains(hash)) {
        runs.add(new ArrayList<>());
      }
      runs.get(runs.size() - 1).add(hash);
      previous = hash;
    }
    return runs;
  }
}
