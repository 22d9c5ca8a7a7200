package gitagent.loop;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A result as the model sees it, with each fact once. Every result is sent again with each later
 * call, so what the published form repeats for people and programs would be paid for many times.
 */
final class BriefResult {
  private BriefResult() {}

  /** Trims a result's published form in place. */
  static JsonNode of(JsonNode published) {
    if (!(published instanceof ObjectNode result)) {
      return published;
    }
    // Consent is not the model's business, and a result that waits for it says so in its error.
    result.remove("risk");
    removeEmpty(result, "operation", "warnings", "data");
    if (result.path("data") instanceof ObjectNode data) {
      // The summary is the data again, as a sentence that the person has already seen.
      result.remove("summary");
      removeDistanceToNothing(data);
      removeRepeated(data, result.path("warnings"));
      data.path("steps").forEach(BriefResult::of);
    }
    if (result.path("preview") instanceof ObjectNode preview) {
      preview.remove(List.of("risk", "warnings"));
      removeEmpty(preview, "findings");
      for (JsonNode each : preview.path("steps")) {
        if (each instanceof ObjectNode step) {
          step.remove(List.of("tool", "commands", "effect"));
          removeEmpty(step, "losses", "detail");
        }
      }
    }
    return result;
  }

  /** A commit says in a sentence too that it is not pushed, and what it left out. */
  private static void removeRepeated(ObjectNode data, JsonNode warnings) {
    if (data.has("note")) {
      data.remove("pushed");
    }
    String leftOut =
        data.path("left_out").valueStream().map(JsonNode::asText).collect(Collectors.joining(", "));
    if (!leftOut.isEmpty()
        && warnings.valueStream().anyMatch(warning -> warning.asText().contains(leftOut))) {
      data.remove("left_out");
    }
  }

  /** The published status has zeros there, which a model would read as "up to date". */
  private static void removeDistanceToNothing(ObjectNode data) {
    if (data.path("upstream").isNull() || data.path("upstream_gone").asBoolean()) {
      data.remove(List.of("ahead", "behind"));
    }
    if (data.path("repos").isArray()) {
      data.path("repos").forEach(row -> removeDistanceToNothing((ObjectNode) row));
    }
  }

  private static void removeEmpty(ObjectNode object, String... names) {
    for (String name : names) {
      JsonNode value = object.path(name);
      if (value.isTextual() ? value.asText().isEmpty() : value.isEmpty()) {
        object.remove(name);
      }
    }
  }
}
