package gitagent.journal;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.git.Repo;
import gitagent.text.Json;
import gitagent.tool.Plan;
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
record Before(Label label, String listing, Map<Key, String> values, Map<Mark, Set<String>> paths) {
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

  Set<String> marked(Mark mark) {
    return paths.getOrDefault(mark, Set.of());
  }

  /** Saves all that the plan could change. */
  static Before take(Repo repo, Label label, Plan plan, Contents contents) throws IOException {
    Survey survey = new Survey(repo, plan, contents);
    Path listing = Index.listing(repo);
    try (InputStream in = Files.newInputStream(listing)) {
      new Index(in, Set.of()).forEach(survey::see);
    }
    survey.finish();
    Map<Key, String> values = GitParts.read(repo, contents, true);
    long limit = Limits.of(repo).file();
    for (String path : survey.all()) {
      repo.cancellation().check();
      String blob = survey.clean.get(path);
      Node node =
          blob == null
              ? survey.folder.save(path, contents, limit, "")
              : survey.folder.save(path, contents, Long.MAX_VALUE, blob);
      values.put(new Key(Part.FILE, path), node.value());
    }
    return new Before(
        label,
        listing.getFileName().toString(),
        values,
        Map.of(
            Mark.DECLARED, survey.declared,
            Mark.DIRECTORY, survey.directories,
            Mark.PASSED_OVER, survey.passedOver,
            Mark.EDITED, survey.edited,
            Mark.INTENDED, Index.intended(repo, survey.dirt, contents),
            Mark.UNTRACKED, survey.dirt.untracked()));
  }

  void write(Vault vault) throws IOException {
    Stream<List<String>> marks =
        paths.entrySet().stream()
            .flatMap(
                set ->
                    set.getValue().stream().map(path -> List.of(MARK, set.getKey().name(), path)));
    Stream<List<String>> rows =
        values.entrySet().stream()
            .map(e -> List.of(e.getKey().part().name(), e.getKey().name(), e.getValue()));
    Rows.write(
        vault,
        vault.pending(),
        Json.fields(label).put("listing", listing),
        Stream.concat(rows, marks));
  }

  static Before read(Vault vault) throws IOException {
    JsonNode header = Rows.header(vault.pending());
    Map<Key, String> values = new LinkedHashMap<>();
    Map<Mark, Set<String>> paths = new HashMap<>();
    Rows.forEach(
        vault.pending(),
        row -> {
          if (row.get(0).equals(MARK)) {
            paths
                .computeIfAbsent(Mark.valueOf(row.get(1)), mark -> new HashSet<>())
                .add(row.get(2));
          } else {
            values.put(new Key(Part.valueOf(row.get(0)), row.get(1)), row.get(2));
          }
        });
    return new Before(Label.parse(header), header.path("listing").asText(), values, paths);
  }
}
