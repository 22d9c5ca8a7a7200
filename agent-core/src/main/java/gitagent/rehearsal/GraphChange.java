package gitagent.rehearsal;

import gitagent.contract.Forecast;
import gitagent.git.GitCommand;
import gitagent.git.Head;
import gitagent.git.Repo;
import gitagent.git.Transition;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Finds the part of the graph that a plan changes, and sketches it before and after. */
final class GraphChange {
  private static final int TIPS_OF_A_KIND = 3;
  private static final int SHOWN_WHOLE = 6;
  private static final String MOST_WALKED = "--max-count=2000";
  private static final Duration PATIENCE = Duration.ofSeconds(3);

  /** The refs that the graph labels, each with its commit, and HEAD. */
  private record Places(Map<String, String> refs, Head head) {
    static Places of(Repo repo) {
      Map<String, String> refs = new TreeMap<>();
      GitCommand list =
          GitCommand.of(
              "for-each-ref",
              "--format=%(refname) %(objecttype) %(objectname) %(*objecttype) %(*objectname)",
              "refs/heads",
              "refs/remotes",
              "refs/tags");
      for (String line : repo.text(list).lines().toList()) {
        List<String> fields = List.of(line.split(" "));
        int type = fields.indexOf("commit");
        if (type > 0 && !fields.get(0).matches("refs/remotes/.*/HEAD")) {
          refs.put(fields.get(0), fields.get(type + 1));
        }
      }
      return new Places(refs, repo.head());
    }

    /** HEAD's commit, and those of these refs. */
    List<String> tips(Collection<String> names) {
      return Stream.concat(
              Difference.commitOf(head).stream(),
              names.stream().map(refs::get).filter(Objects::nonNull))
          .distinct()
          .toList();
    }
  }

  private final Repo shadow;
  private final Set<String> moved = new TreeSet<>();

  private GraphChange(Repo shadow) {
    this.shadow = shadow;
  }

  static Transition<Forecast.Sketch> between(Repo real, Repo shadow) {
    boolean same = real.refs().equals(shadow.refs()) && real.head().equals(shadow.head());
    return same ? nothing() : new GraphChange(shadow).between(Places.of(real), Places.of(shadow));
  }

  private static Transition<Forecast.Sketch> nothing() {
    return new Transition<>(Forecast.Sketch.NONE, Forecast.Sketch.NONE);
  }

  private Transition<Forecast.Sketch> between(Places before, Places after) {
    Stream.concat(before.refs().keySet().stream(), after.refs().keySet().stream())
        .filter(ref -> !Objects.equals(before.refs().get(ref), after.refs().get(ref)))
        .forEach(moved::add);
    if (moved.isEmpty() && before.head().equals(after.head())) {
      return nothing();
    }
    Map<String, List<String>> leaving = walk(before.tips(moved), after.tips(after.refs().keySet()));
    Map<String, List<String>> added = walk(after.tips(moved), before.tips(before.refs().keySet()));
    Set<String> anchors = new LinkedHashSet<>();
    for (Stream<String> some :
        List.of(
            before.tips(moved).stream(),
            after.tips(moved).stream(),
            Stream.concat(below(added), below(leaving)))) {
      some.distinct().limit(TIPS_OF_A_KIND).forEach(anchors::add);
    }
    if (anchors.isEmpty()) {
      return nothing();
    }
    List<String> base =
        shadow
            .within(PATIENCE, GitCommand.of("merge-base", "--octopus").with(List.copyOf(anchors)))
            .orElse("")
            .lines()
            .toList();
    anchors.addAll(base);
    Map<String, List<String>> region = walk(anchors, base);
    // The base is where the walk ends, and a walk that was cut short misses other anchors too.
    shadow.log(anchors, List.of(), "--no-walk").stream()
        .sorted(Comparator.comparing(commit -> base.contains(commit.hash())))
        .forEach(commit -> region.putIfAbsent(commit.hash(), commit.parents()));
    if (region.size() <= SHOWN_WHOLE) {
      anchors.addAll(region.keySet());
    }
    return new Transition<>(
        sketch(before, without(region, added), anchors, leaving.keySet()),
        sketch(after, without(region, leaving), anchors, added.keySet()));
  }

  /** The commits of some tips that the others do not reach, children first, with their parents. */
  private Map<String, List<String>> walk(Collection<String> tips, Collection<String> others) {
    Map<String, List<String>> commits = new LinkedHashMap<>();
    if (!tips.isEmpty()) {
      GitCommand list =
          GitCommand.of("rev-list", "--topo-order", "--parents", MOST_WALKED, "--stdin");
      for (String line :
          shadow.within(PATIENCE, list.revisions(tips, others)).orElseThrow().lines().toList()) {
        List<String> hashes = List.of(line.split(" "));
        commits.put(hashes.get(0), hashes.subList(1, hashes.size()));
      }
    }
    return commits;
  }

  /** The commits on which these rest. */
  private static Stream<String> below(Map<String, List<String>> commits) {
    return commits.values().stream()
        .flatMap(List::stream)
        .filter(hash -> !commits.containsKey(hash));
  }

  private static Map<String, List<String>> without(
      Map<String, List<String>> region, Map<String, List<String>> absent) {
    Map<String, List<String>> rest = new LinkedHashMap<>(region);
    rest.keySet().removeAll(absent.keySet());
    return rest;
  }

  private Forecast.Sketch sketch(
      Places places, Map<String, List<String>> commits, Set<String> anchors, Set<String> only) {
    Map<String, List<String>> labels = new HashMap<>();
    String current = places.head().ref();
    places.refs().entrySet().stream()
        .filter(ref -> commits.containsKey(ref.getValue()))
        .sorted(
            Comparator.comparing(
                ref -> ref.getKey().equals(current) ? 0 : moved.contains(ref.getKey()) ? 1 : 2))
        .forEach(
            ref ->
                labels
                    .computeIfAbsent(ref.getValue(), hash -> new ArrayList<>())
                    .add(ref.getKey()));
    return new Forecast.Sketch(
        new SketchRows(commits, anchors, only).rows(shadow, labels),
        Objects.toString(places.head().commit(), null),
        current == null ? null : current.substring("refs/heads/".length()));
  }
}
