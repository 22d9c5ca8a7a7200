package gitagent.journal.snapshot;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.contract.Plan;
import gitagent.git.IndexEntry;
import gitagent.git.IndexListing;
import gitagent.git.ObjectId;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.journal.log.JournalPaths;
import gitagent.text.Json;
import gitagent.worktree.DirtyPaths;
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
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The repository just before a change. It is on disk before the change runs.
 *
 * @param listing the name of the index's listing
 * @param values everything but the index; an absent file has the empty value
 * @param paths what was known of the work tree
 */
public record StateBefore(
    SnapshotOrigin origin,
    String listing,
    Map<PartKey, String> values,
    Map<Mark, Set<RepoPath>> paths) {
  /** What is noted of a path. */
  enum Mark {
    /** The plan writes or removes it. */
    DECLARED,
    EDITED,
    INTENDED,
    UNTRACKED
  }

  private static final String MARK = "mark";

  Set<RepoPath> marked(Mark mark) {
    return paths.getOrDefault(mark, Set.of());
  }

  /**
   * Saves all that the plan touches and, since a hook can rewrite any tracked file, all that are
   * edited.
   */
  static StateBefore take(Repo repo, SnapshotOrigin origin, Plan plan, ContentStore contents)
      throws IOException {
    DirtyPaths dirty = DirtyPaths.of(repo);
    Set<RepoPath> touched = plan.touched();
    Set<RepoPath> edited = new HashSet<>(dirty.edited());
    Map<RepoPath, ObjectId> blobs = new HashMap<>();
    Path listing = StoredListings.current(repo);
    IndexListing.scan(
        listing,
        row -> {
          if (row.tag() != IndexEntry.PLAIN) {
            // Status does not say whether a file with a flag has been edited.
            if (Files.exists(row.path().in(repo.root()), LinkOption.NOFOLLOW_LINKS)) {
              edited.add(row.path());
            }
          } else if (touched.contains(row.path()) && !edited.contains(row.path())) {
            blobs.put(row.path(), row.entries().get(0).id());
          }
        });
    Set<RepoPath> saved = new TreeSet<>(touched);
    saved.addAll(edited);
    List.copyOf(saved).forEach(path -> saved.addAll(path.parents()));
    Map<PartKey, String> values = GitState.read(repo, contents, true);
    WorkTree workTree = new WorkTree(repo.root());
    long limit = SnapshotLimits.of(repo).file();
    for (RepoPath path : saved) {
      repo.cancellation().check();
      ObjectId blob = blobs.get(path);
      values.put(
          PartKey.of(PartKind.FILE, path),
          contents.save(workTree, path, blob == null ? limit : Long.MAX_VALUE, blob).stored());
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
            dirty.untracked()));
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
    RowFile.write(
        journal,
        journal.pending(),
        Json.fields(origin).put("listing", listing),
        Stream.concat(rows, marks));
  }

  static StateBefore read(JournalPaths journal) throws IOException {
    JsonNode header = RowFile.header(journal.pending());
    Map<PartKey, String> values = new LinkedHashMap<>();
    Map<Mark, Set<RepoPath>> paths = new HashMap<>();
    RowFile.forEach(
        journal.pending(),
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
          } else {
            values.put(new PartKey(PartKind.valueOf(row.get(0)), row.get(1)), row.get(2));
          }
        });
    return new StateBefore(
        SnapshotOrigin.parse(header), header.path("listing").asText(), values, paths);
  }
}
