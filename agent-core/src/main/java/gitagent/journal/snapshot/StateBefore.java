package gitagent.journal.snapshot;

import gitagent.contract.Effect;
import gitagent.contract.Plan;
import gitagent.contract.Step;
import gitagent.contract.Trial;
import gitagent.git.GitHooks;
import gitagent.git.IndexEntry;
import gitagent.git.IndexListing;
import gitagent.git.ObjectId;
import gitagent.git.Operation;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.journal.log.JournalPaths;
import gitagent.text.Json;
import gitagent.worktree.DirtyPaths;
import gitagent.worktree.FileState;
import gitagent.worktree.WorkTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The repository just before a change. It is on disk before the change runs.
 *
 * @param listing the name of the index's listing
 * @param values of the index and the work tree, only what was saved; an absent file has the empty
 *     value
 * @param operation the merge or rebase under way; empty if none
 * @param planned null in a record of version 1
 * @param paths what was known of the work tree
 */
public record StateBefore(
    SnapshotOrigin origin,
    String listing,
    Map<PartKey, String> values,
    Map<Mark, Set<RepoPath>> paths,
    String operation,
    @Nullable PlannedResult planned) {
  /** What is noted of a path. */
  enum Mark {
    /** The plan writes or removes it. */
    DECLARED,
    EDITED,
    INTENDED,
    UNTRACKED
  }

  private static final String MARK = "mark";
  private static final String PLANNED_PART = "planned";
  private static final String PLANNED_ID = "planned-id";

  /**
   * Edits that a step cannot touch are saved up to this size, in case plain git drops them next.
   */
  private static final long BYSTANDER_BYTES = 1 << 20;

  Set<RepoPath> marked(Mark mark) {
    return paths.getOrDefault(mark, Set.of());
  }

  /** Saves all that the plan touches and, if a hook or a script may run, all that is edited. */
  static StateBefore take(Repo repo, SnapshotOrigin origin, Plan plan, ContentStore contents)
      throws IOException {
    DirtyPaths dirty = DirtyPaths.of(repo);
    Set<RepoPath> touched = plan.touched();
    Set<RepoPath> edited = new HashSet<>(dirty.edited());
    Map<RepoPath, ObjectId> blobs = new HashMap<>();
    Map<PartKey, String> values = GitState.read(repo, contents, true);
    Path listing = StoredListings.current(repo);
    IndexListing.scan(
        listing,
        row -> {
          if (row.tag() != IndexEntry.PLAIN) {
            // Status does not say whether a file with a flag has been edited or deleted.
            if (!row.entries().get(0).skipsWorktree()
                || Files.exists(row.path().in(repo.root()), LinkOption.NOFOLLOW_LINKS)) {
              edited.add(row.path());
            }
          } else if (touched.contains(row.path()) && !edited.contains(row.path())) {
            blobs.put(row.path(), row.entries().get(0).id());
          } else if (edited.contains(row.path()) && !dirty.intended().contains(row.path())) {
            values.put(PartKey.of(PartKind.INDEX, row.path()), row.lines());
          }
        });
    Set<RepoPath> saved = new TreeSet<>(touched);
    saved.addAll(edited);
    for (PartKey checkout : CheckoutAction.in(plan)) {
      values.put(checkout, CheckoutAction.value(repo, checkout, contents, true));
      CheckoutAction.inside(repo, checkout).ifPresent(saved::add);
    }
    List.copyOf(saved).forEach(path -> saved.addAll(path.parents()));
    WorkTree workTree = new WorkTree(repo.root());
    long limit = SnapshotLimits.of(repo).file();
    long spare = runsUnknownCode(repo, plan) ? Long.MAX_VALUE : BYSTANDER_BYTES;
    for (RepoPath path : saved) {
      repo.cancellation().check();
      ObjectId blob = blobs.get(path);
      long most =
          blob != null ? Long.MAX_VALUE : touched.contains(path) ? limit : Math.min(limit, spare);
      FileState file = contents.save(workTree, path, most, blob);
      if (!touched.contains(path) && file.is(FileState.Kind.FILE)) {
        spare -= workTree.locate(path).toFile().length();
      }
      values.put(PartKey.of(PartKind.FILE, path), file.stored());
    }
    return new StateBefore(
        origin,
        listing.getFileName().toString(),
        values,
        Map.of(
            Mark.DECLARED,
            touched,
            Mark.EDITED,
            edited,
            Mark.INTENDED,
            dirty.intended(),
            Mark.UNTRACKED,
            dirty.untracked()),
        repo.operation().map(Operation::id).orElse(""),
        PlannedResult.of(plan));
  }

  /** No rehearsal shows what a hook or a script writes. */
  private static boolean runsUnknownCode(Repo repo, Plan plan) {
    return plan.steps().stream()
        .anyMatch(
            step ->
                step.reach() == Step.Reach.OUTSIDE
                    || (runsOnlyPlumbing(step)
                        ? GitHooks.watchRefs(repo)
                        : GitHooks.areSetUp(repo)));
  }

  private static boolean runsOnlyPlumbing(Step step) {
    Effect effect = step.effect();
    return step.action() instanceof RevertingAction
        || (step.trial().kind() == Trial.Kind.REFS_ONLY
            && step.reach() == Step.Reach.LOCAL
            && effect != null
            && !effect.head().changes());
  }

  void write(JournalPaths journal) throws IOException {
    Stream<List<String>> marks =
        paths.entrySet().stream()
            .flatMap(
                set ->
                    set.getValue().stream()
                        .map(path -> List.of(MARK, set.getKey().name(), path.raw())));
    Stream<List<String>> rows =
        values.entrySet().stream()
            .map(e -> List.of(e.getKey().kind().name(), e.getKey().name(), e.getValue()));
    PlannedResult result = Objects.requireNonNull(planned);
    Stream<List<String>> plan =
        Stream.concat(
            result.parts().stream()
                .map(key -> List.of(PLANNED_PART, key.kind().name(), key.name())),
            result.ids().stream().map(id -> List.of(PLANNED_ID, id)));
    RowFile.write(
        journal,
        journal.pending(),
        Json.fields(origin).put("listing", listing).put("during", operation),
        Stream.concat(Stream.concat(rows, marks), plan));
  }

  static StateBefore read(Path file) throws IOException {
    PlannedResult planned = new PlannedResult(new HashSet<>(), new HashSet<>());
    Map<PartKey, String> values = new LinkedHashMap<>();
    Map<Mark, Set<RepoPath>> paths = new HashMap<>();
    RowFile.forEach(
        file,
        row -> {
          if (row.get(0).equals(MARK)) {
            // Release 0.1.0 wrote further marks, which nothing needs any more.
            Stream.of(Mark.values())
                .filter(mark -> mark.name().equals(row.get(1)))
                .forEach(
                    mark ->
                        paths
                            .computeIfAbsent(mark, unused -> new HashSet<>())
                            .add(RepoPath.ofRaw(row.get(2))));
          } else if (row.get(0).equals(PLANNED_PART)) {
            planned.parts().add(new PartKey(PartKind.valueOf(row.get(1)), row.get(2)));
          } else if (row.get(0).equals(PLANNED_ID)) {
            planned.ids().add(row.get(1));
          } else {
            values.put(new PartKey(PartKind.valueOf(row.get(0)), row.get(1)), row.get(2));
          }
        });
    if (!values.containsKey(PartKey.HEAD)) {
      throw RowFile.damaged(file);
    }
    return RowFile.header(
        file,
        header ->
            new StateBefore(
                SnapshotOrigin.parse(header),
                header.path("listing").asText(),
                values,
                paths,
                header.path("during").asText(),
                header.has("version") ? planned : null));
  }
}
