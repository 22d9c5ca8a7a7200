package gitagent.rehearsal;

import gitagent.git.RepoPath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Says what vanished, without the product's help. Every line that {@link RandomRepository} writes
 * has a token of its own, so a line is lost when its token is found nowhere.
 */
final class LossOracle {
  private static final Pattern TOKEN = Pattern.compile("t\\d+x");
  private static final List<RepoPath> HELD_BY_OPERATION =
      Stream.of("MERGE_HEAD", "rebase-merge/orig-head", "rebase-apply/orig-head")
          .map(RepoPath::of)
          .toList();

  private enum Kind {
    FILE,
    STAGED,
    CONFLICT_STAGE,
    STASHED_EDIT,
    /** A stash's staged versions, and the commits that it is based on. */
    BEHIND_STASH,
    COMMIT
  }

  /** Where a line is. The owner is a stash's name or a commit's short hash, or else empty. */
  private record Place(Kind kind, String owner, RepoPath path) {
    boolean isNamedBy(String words) {
      return owner.isEmpty() ? Prediction.names(words, path) : words.contains(owner);
    }
  }

  private final ObjectReader objects;
  private final Map<String, List<String>> tokensByBlob = new HashMap<>();

  /** Lines that went when work was parked. They must be back, or named, when the parking ends. */
  private final Map<String, List<Place>> parked = new HashMap<>();

  LossOracle(ObjectReader objects) {
    this.objects = objects;
  }

  /** The lines that one call took away and that none of the losses names. */
  List<String> unlisted(
      Observation before, RandomCall call, Observation after, List<String> losses) {
    Map<String, List<Place>> gone = places(before);
    parked.forEach(gone::putIfAbsent);
    parked.clear();
    gone.keySet().removeAll(places(after).keySet());
    List<String> unlisted = new ArrayList<>();
    gone.forEach(
        (token, places) -> {
          if (places.stream().anyMatch(place -> losses.stream().anyMatch(place::isNamedBy))
              || places.stream().allMatch(place -> mayGo(place, places, call, before))) {
            return;
          }
          if (after.hasParkedWork() && places.stream().anyMatch(place -> place.owner.isEmpty())) {
            parked.put(token, places);
          } else {
            unlisted.add(token + " from " + places);
          }
        });
    return unlisted;
  }

  /** Whether a line may go from this place without being a loss. */
  private static boolean mayGo(Place place, List<Place> all, RandomCall call, Observation before) {
    boolean onDisk = all.stream().anyMatch(other -> other.kind == Kind.FILE);
    return switch (place.kind) {
      case FILE -> all.contains(new Place(Kind.CONFLICT_STAGE, "", place.path));
      case CONFLICT_STAGE -> true;
      case STAGED -> call.may(RandomCall.Replace.STAGED_VERSION) && !onDisk;
      case COMMIT -> call.may(RandomCall.Replace.COMMITS) && !onDisk;
      // A pop that stopped at conflicts drops the stash when it ends, however they were resolved.
      case BEHIND_STASH -> call.may(RandomCall.Replace.STASH) || before.isPoppingStash();
      case STASHED_EDIT -> before.isPoppingStash();
    };
  }

  private Map<String, List<Place>> places(Observation seen) {
    Map<String, List<Place>> places = new HashMap<>();
    seen.files()
        .forEach(
            (path, file) -> add(places, tokens(file.content()), new Place(Kind.FILE, "", path)));
    for (RepoPath path : seen.index().keySet()) {
      for (String line : seen.index().get(path)) {
        String[] entry = line.split(" ", 4);
        if (!entry[0].equals("N") && !entry[1].equals("160000")) {
          Kind kind = entry[3].equals("0") ? Kind.STAGED : Kind.CONFLICT_STAGE;
          add(places, tokensOfBlob(entry[2]), new Place(kind, "", path));
        }
      }
    }
    List<String> tips = new ArrayList<>(seen.refs().values());
    HELD_BY_OPERATION.stream()
        .filter(seen.underWay()::containsKey)
        .forEach(file -> tips.addAll(seen.underWay().get(file).content().lines().toList()));
    Set<String> reachable = objects.history(tips);
    reachable.forEach(commit -> addCommit(places, commit, Kind.COMMIT, commit.substring(0, 7)));
    List<String> stashes = seen.stashIds();
    for (int i = 0; i < stashes.size(); i++) {
      addStash(places, stashes.get(i), "stash@{" + i + "}", reachable);
    }
    return places;
  }

  private void addStash(
      Map<String, List<Place>> places, String stash, String name, Set<String> reachable) {
    List<String> parents = objects.parents(stash);
    Map<String, List<Place>> base = new HashMap<>();
    addCommit(base, parents.get(0), Kind.COMMIT, "");
    Map<String, List<Place>> edits = new HashMap<>();
    addCommit(edits, stash, Kind.STASHED_EDIT, name);
    parents.stream()
        .skip(2)
        .forEach(untracked -> addCommit(edits, untracked, Kind.STASHED_EDIT, name));
    edits.keySet().removeAll(base.keySet());
    edits.forEach((token, where) -> add(places, List.of(token), where.get(0)));
    objects.history(parents.subList(0, 2)).stream()
        .filter(commit -> !reachable.contains(commit))
        .forEach(commit -> addCommit(places, commit, Kind.BEHIND_STASH, name));
  }

  private void addCommit(Map<String, List<Place>> places, String commit, Kind kind, String owner) {
    objects
        .files(commit)
        .forEach((path, blob) -> add(places, tokensOfBlob(blob), new Place(kind, owner, path)));
  }

  private static void add(Map<String, List<Place>> places, List<String> tokens, Place place) {
    tokens.forEach(token -> places.computeIfAbsent(token, unused -> new ArrayList<>()).add(place));
  }

  private List<String> tokensOfBlob(String id) {
    return tokensByBlob.computeIfAbsent(id, unused -> tokens(objects.read(id)));
  }

  private static List<String> tokens(String text) {
    return TOKEN.matcher(text).results().map(MatchResult::group).toList();
  }
}
