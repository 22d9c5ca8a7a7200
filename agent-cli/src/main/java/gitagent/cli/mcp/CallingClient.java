package gitagent.cli.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.host.Cancellation;
import gitagent.host.FileNames;
import gitagent.host.Platform;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The program at the other end of the MCP connection, during one of its calls. */
abstract class CallingClient {
  private final String name;
  private final Cancellation cancellation = new Cancellation();
  private final CompletableFuture<Void> turn = new CompletableFuture<>();
  private volatile CompletableFuture<JsonNode> awaited = new CompletableFuture<>();

  CallingClient(JsonNode clientInfo) {
    String given = clientInfo.path("name").asText("");
    name = given.isBlank() ? "mcp" : given;
  }

  abstract JsonNode capabilities();

  /** Gets the question to the client, and waits for the answer with {@link #await}. */
  abstract JsonNode put(ClientQuestion question);

  String name() {
    return name;
  }

  Cancellation cancellation() {
    return cancellation;
  }

  void cancel() {
    cancellation.cancel();
    awaited.complete(ClientQuestion.NO_ANSWER);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Cancelling cannot fail.
  void cancelOn(CompletableFuture<?> cancelled) {
    cancelled.thenRun(this::cancel);
  }

  /** Done once the next change to the same repository may start. */
  CompletableFuture<Void> turn() {
    return turn;
  }

  void endTurn() {
    turn.complete(null);
  }

  /** The folders that the client works in. They are asked for each time, since they can change. */
  List<Path> roots() {
    if (!capabilities().path("roots").isObject()) {
      return List.of();
    }
    return ask(ClientQuestion.roots())
        .path("roots")
        .valueStream()
        .flatMap(root -> folder(root.path("uri").asText()).stream())
        .toList();
  }

  private static Optional<Path> folder(String uri) {
    try {
      // Some clients leave spaces as they are.
      URI parsed = URI.create(uri.replace(" ", "%20"));
      return "file".equals(parsed.getScheme()) && parsed.getPath() != null
          ? Optional.of(Path.of(FileNames.inUri(parsed, Platform.CURRENT)).toRealPath())
          : Optional.empty();
    } catch (IOException | IllegalArgumentException notAFolder) {
      return Optional.empty();
    }
  }

  /**
   * Whether the client can show a form. In MCP, an elicitation capability that names no mode means
   * that it can.
   */
  boolean canAsk() {
    JsonNode modes = capabilities().path("elicitation");
    return modes.isObject() && (modes.hasNonNull("form") || !modes.hasNonNull("url"));
  }

  /** Asks the person. The box must be ticked, so that a host which accepts every form gets a no. */
  boolean confirm(String message, String label) {
    JsonNode answer = ask(ClientQuestion.form(message, label));
    return answer.path("action").asText().equals("accept")
        && answer.path("content").path(ClientQuestion.BOX).booleanValue();
  }

  private JsonNode ask(ClientQuestion question) {
    awaited = question.answer();
    cancellation.check();
    JsonNode answer = put(question);
    cancellation.check();
    return answer;
  }

  static JsonNode await(ClientQuestion question, Duration limit) {
    return question
        .answer()
        .completeOnTimeout(ClientQuestion.NO_ANSWER, limit.toMillis(), TimeUnit.MILLISECONDS)
        .join();
  }
}
