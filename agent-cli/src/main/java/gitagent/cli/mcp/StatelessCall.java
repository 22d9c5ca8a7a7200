package gitagent.cli.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.text.Json;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import java.util.concurrent.CompletableFuture;

/**
 * One call of a client without a session, over all the requests that it takes. The call is not run
 * again for a retry: it waits inside the guard, so a yes can only reach the plan that was shown.
 */
final class StatelessCall extends CallingClient {
  /** What ends one request. */
  sealed interface Stop {}

  record Finished(ObjectNode result) implements Stop {}

  record Asked(ClientQuestion question) implements Stop {}

  private final JsonNode first;
  private volatile JsonNode latest;
  private volatile CompletableFuture<Stop> asked = new CompletableFuture<>();
  private volatile CompletableFuture<Stop> finished = new CompletableFuture<>();

  /** Takes the parameters of the first {@code tools/call}. */
  StatelessCall(JsonNode params) {
    super(params.path("_meta").path(MetaKeys.CLIENT_INFO));
    first = params;
    latest = params;
  }

  CompletableFuture<Stop> start(OfferedTools tools) {
    finished =
        tools.call(first.path("name").asText(), arguments(first), this).thenApply(Finished::new);
    return nextStop();
  }

  boolean isRetriedBy(JsonNode params) {
    return params.path("name").equals(first.path("name"))
        && arguments(params).equals(arguments(first));
  }

  CompletableFuture<Stop> resume(JsonNode params, ClientQuestion question, JsonNode answer) {
    latest = params;
    asked = new CompletableFuture<>();
    question.answer().complete(answer);
    return nextStop();
  }

  /** Waits until the call has left the guard and written its part of the journal. */
  void awaitEnd() {
    finished.join();
  }

  private CompletableFuture<Stop> nextStop() {
    return finished.applyToEither(asked, stop -> stop);
  }

  private static JsonNode arguments(JsonNode params) {
    return params.hasNonNull("arguments") ? params.path("arguments") : Json.object();
  }

  @Override
  JsonNode capabilities() {
    return latest.path("_meta").path(MetaKeys.CLIENT_CAPABILITIES);
  }

  /** The client need never come back, so no question may hold up other calls. */
  @Override
  JsonNode put(ClientQuestion question) {
    endTurn();
    asked.complete(new Asked(question));
    return await(question, ClientQuestion.PATIENCE);
  }
}
