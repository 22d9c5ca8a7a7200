package gitagent.knowledge.disk;

import com.fasterxml.jackson.databind.JsonNode;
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
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * One scope of one version as plain files: an index, the memories in prompt order, and the skills
 * and scripts themselves. Its folder is named after the scope's git tree, so versions share it.
 */
public record Projection(Path directory, JsonNode index) {
  static final String INDEX = "index.json";
  static final String MEMORIES = "memories.jsonl";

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
    return new Projection(
        directory, Json.parse(StateHome.read(directory.resolve(INDEX)).orElse("{}")));
  }

  /** The first memories that hold today. The rest are not read. */
  public List<Memory> memories(int most) {
    try (Stream<String> lines = Files.lines(directory.resolve(MEMORIES))) {
      return lines
          .map(line -> Memory.from(Json.parse(line)))
          .filter(memory -> !memory.hasExpired())
          .limit(most)
          .toList();
    } catch (IOException e) {
      throw Failure.io("read the memories", e);
    }
  }

  public int memoryCount() {
    return index.path("memories").asInt();
  }

  public Stream<Skill> skills() {
    return index
        .path("skills")
        .valueStream()
        .map(s -> new Skill(s.path("name").asText(), s.path("description").asText()));
  }

  public Stream<Workflow> workflows() {
    return index.path("workflows").valueStream().map(Workflow::from);
  }

  public Stream<String> scripts() {
    return index.path("scripts").valueStream().map(JsonNode::asText);
  }

  public Stream<Automation> automations() {
    return index.path("automations").valueStream().map(Automation::from);
  }

  public Policy policy() {
    return Policy.from(index.path("policy"));
  }

  public Instant built() {
    return Instant.ofEpochSecond(index.path("built").asLong());
  }
}
