package gitagent.cli.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import gitagent.text.Json;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * What a call must learn from the client before it can go on.
 *
 * @param answer completed once, by whichever comes first: the answer, a time limit or cancellation
 */
record ClientQuestion(String method, JsonNode params, CompletableFuture<JsonNode> answer) {
  static final JsonNode NO_ANSWER = MissingNode.getInstance();

  /** How long a person has to answer a form. */
  static final Duration PATIENCE = Duration.ofMinutes(30);

  static final String BOX = "confirm";

  private static final String FORM = "elicitation/create";

  static ClientQuestion roots() {
    return new ClientQuestion("roots/list", Json.object(), new CompletableFuture<>());
  }

  /** A form with one box to tick. */
  static ClientQuestion form(String message, String label) {
    JsonNode box = Json.object("type", "boolean", "title", label, "default", false);
    JsonNode schema =
        Json.object(
            "type", "object", "properties", Json.object(BOX, box), "required", List.of(BOX));
    return new ClientQuestion(
        FORM,
        Json.object("mode", "form", "message", message, "requestedSchema", schema),
        new CompletableFuture<>());
  }

  boolean isForm() {
    return method.equals(FORM);
  }
}
