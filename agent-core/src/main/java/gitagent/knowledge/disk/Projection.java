package gitagent.knowledge.disk;

import gitagent.error.Failure;
import gitagent.knowledge.item.Automation;
import gitagent.knowledge.item.Memory;
import gitagent.knowledge.item.Policy;
import gitagent.knowledge.item.Skill;
import gitagent.knowledge.item.Workflow;
import gitagent.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * One scope of one version as plain files: an index, the memories in prompt order, and the skills
 * and scripts themselves. Its folder is named after the scope's git tree, so versions share it.
 */
public record Projection(Path directory, Index index) {
  static final String INDEX = "index.json";
  static final String MEMORIES = "memories.jsonl";

  /**
   * All of a scope but its memories.
   *
   * @param built when it was written, in seconds since 1970
   * @param memories how many there are
   */
  public record Index(
      long built,
      int memories,
      List<Skill> skills,
      List<Workflow> workflows,
      List<String> scripts,
      List<Automation> automations,
      Policy policy) {}

  /** A version's projections by scope, or nothing if they must be built again. */
  public static Optional<Map<String, Path>> locate(StateHome home, String commit) {
    return StateHome.read(Projector.manifest(home, commit))
        .map(
            manifest -> {
              Map<String, Path> scopes = new TreeMap<>();
              manifest
                  .lines()
                  .map(line -> line.split(" ", 2))
                  .forEach(pair -> scopes.put(pair[0], Projector.tree(home, pair[1])));
              return scopes;
            })
        .filter(
            scopes -> scopes.values().stream().allMatch(tree -> Files.exists(tree.resolve(INDEX))));
  }

  public static Projection read(Path directory) {
    // A purge in another process may have removed it since it was located.
    String text = StateHome.read(directory.resolve(INDEX)).orElse("{\"built\":0,\"memories\":0}");
    return new Projection(directory, Json.record(Json.parse(text), Index.class));
  }

  /** The first memories that hold today. The rest are not read. */
  public List<Memory> memories(int most) {
    try (Stream<String> lines = Files.lines(directory.resolve(MEMORIES))) {
      return lines
          .map(line -> Json.record(Json.parse(line), Memory.class))
          .filter(memory -> !memory.hasExpired())
          .limit(most)
          .toList();
    } catch (IOException e) {
      throw Failure.io("read the memories", e);
    }
  }
}
