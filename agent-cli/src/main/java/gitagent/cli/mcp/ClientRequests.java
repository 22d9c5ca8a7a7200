package gitagent.cli.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.text.Json;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The requests that we send to a session's client. The SDK's own cannot be taken back. */
final class ClientRequests {
  static final String CANCELLED = "notifications/cancelled";

  private final JsonLines lines;
  private final Map<Object, CompletableFuture<JsonNode>> open = new ConcurrentHashMap<>();
  private final AtomicLong count = new AtomicLong();
  private volatile boolean closed;

  ClientRequests(JsonLines lines) {
    this.lines = lines;
  }

  /** Sends the question, and gives its id. */
  String send(ClientQuestion question) {
    String id = "git-agent-" + count.incrementAndGet();
    open.put(id, question.answer());
    if (closed) {
      answered(id, ClientQuestion.NO_ANSWER);
    } else {
      lines.write(
          Json.object(
              "jsonrpc",
              "2.0",
              "id",
              id,
              "method",
              question.method(),
              "params",
              question.params()));
    }
    return id;
  }

  void answered(@Nullable Object id, JsonNode result) {
    Optional.ofNullable(id).map(open::remove).ifPresent(answer -> answer.complete(result));
  }

  /** Has the client take down a question that it has not answered. A late answer is ignored. */
  void withdraw(String id) {
    if (open.remove(id) != null) {
      lines.write(
          Json.object(
              "jsonrpc",
              "2.0",
              "method",
              CANCELLED,
              "params",
              Json.object("requestId", id, "reason", "The call no longer waits for it.")));
    }
  }

  /** Ends the wait for answers that can no longer come. */
  void close() {
    closed = true;
    open.keySet().forEach(id -> answered(id, ClientQuestion.NO_ANSWER));
  }
}
