package gitagent.cli.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.contract.Spec;
import gitagent.text.Json;
import gitagent.text.Prompts;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** What the server offers, in whichever revision a client speaks. */
record OfferedTools(List<Spec<?>> specs, CallQueue queue, String version) {
  static final String SERVER_NAME = "git-agent";

  String instructions() {
    return Prompts.read("mcp.md").strip();
  }

  /** Why the parameters of a {@code tools/call} cannot be used. The SDK would name no cause. */
  Optional<String> fault(JsonNode params) {
    if (!params.path("name").isTextual()) {
      return Optional.of("tools/call needs the name of a tool.");
    }
    String name = params.path("name").asText();
    if (find(name).isEmpty()) {
      return Optional.of(
          "Unknown tool: " + name + ". See tools/list; under --read-only it holds only reads.");
    }
    return params.hasNonNull("arguments") && !params.path("arguments").isObject()
        ? Optional.of("The arguments must be a JSON object.")
        : Optional.empty();
  }

  /** Starts a call that has no {@link #fault}. */
  CompletableFuture<ObjectNode> call(String name, JsonNode arguments, CallingClient client) {
    return queue.start(
        find(name).orElseThrow(),
        arguments instanceof ObjectNode given ? given : Json.object(),
        client);
  }

  private Optional<Spec<?>> find(String name) {
    return specs.stream().filter(spec -> spec.name().equals(name)).findFirst();
  }
}
