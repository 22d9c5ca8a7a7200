package gitagent.journal.snapshot;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.git.IndexListing;
import gitagent.git.ObjectId;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.journal.log.JournalPaths;
import gitagent.text.Json;
import gitagent.tool.Plan;
import gitagent.worktree.FileState;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The repository just before a change. It is on disk before the change runs.
 *
 * @param listing the name of the index's listing
 * @param values everything but the index; an absent file has the empty value
 * @param paths what the {@link Survey} knew of the work tree
 */
public record StateBefore(
    SnapshotOrigin origin,
    String listing,
    Map<PartKey, String> values,
    Map<Mark, Set<RepoPath>> paths) {
  /** What is noted of a path. */
  enum Mark {
    DECLARED,
    DIRECTORY,
    PASSED_OVER,
    EDITED,
    INTENDED,
    UNTRACKED
  }

  private static final String MARK = "mark";

  Set<RepoPath> marked(Mark mark) {
    return paths.getOrDefault(mark, Set.of());
  }

  /** Saves all that the plan could change. */
  static StateBefore take(Repo repo, SnapshotOrigin origin, Plan plan, ContentStore contents)
      throws IOException {
    Survey survey = new Survey(repo, plan);
    Path listing = StoredListings.current(repo);
    try (InputStream in = Files.newInputStream(listing)) {
      new IndexListing(in, Set.of()).forEach(survey::see);
    }
    survey.finish();
    Map<PartKey, String> values = GitState.read(repo, contents, true);
    long limit = SnapshotLimits.of(repo).file();
    for (RepoPath path : survey.all()) {
      repo.cancellation().check();
      ObjectId blob = survey.clean.get(path);
      FileState state =
          contents.save(survey.workTree, path, blob == null ? limit : Long.MAX_VALUE, blob);
      values.put(PartKey.of(PartKind.FILE, path), state.stored());
    }
    return new StateBefore(
        origin,
        listing.getFileName().toString(),
        values,
        Map.of(
            Mark.DECLARED, survey.declared,
            Mark.DIRECTORY, survey.directories,
            Mark.PASSED_OVER, survey.passedOver,
            Mark.EDITED, survey.edited,
            Mark.INTENDED, survey.dirty.intended(),
            Mark.UNTRACKED, survey.dirty.untracked()));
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
            paths
                .computeIfAbsent(Mark.valueOf(row.get(1)), mark -> new HashSet<>())
                .add(RepoPath.ofRaw(row.get(2)));
          } else {
            values.put(new PartKey(PartKind.valueOf(row.get(0)), row.get(1)), row.get(2));
          }
        });
    return new StateBefore(
        SnapshotOrigin.parse(header), header.path("listing").asText(), values, paths);
  }
}
