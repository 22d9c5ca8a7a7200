package gitagent.cli.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import gitagent.error.Failure;
import gitagent.text.Json;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCMessage;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCNotification;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCRequest;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Phaser;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * Sends each request to the server for its revision of MCP. It stands in for the SDK's stdio
 * transports, each of which refuses the other's clients.
 */
final class ToolServer {
  /** Revisions are dates, and so can be compared as text. */
  private static final String FIRST_STATELESS = "2026-07-28";

  private final McpJsonMapper mapper = new JacksonMcpJsonMapper(new ObjectMapper());
  private final OfferedTools tools;
  private final JsonLines lines;
  private final ClientRequests asked;
  private final PausedCalls paused = new PausedCalls();

  /** The future of each request is completed if the client cancels it. */
  private final Map<Object, CompletableFuture<Void>> unanswered = new ConcurrentHashMap<>();

  private final Phaser running = new Phaser(1);
  private @Nullable SessionServer session;
  private @Nullable StatelessServer stateless;

  ToolServer(OfferedTools tools, OutputStream out) {
    this.tools = tools;
    lines = new JsonLines(mapper, out);
    asked = new ClientRequests(lines);
  }

  /** Serves until the input has ended and the last request has its answer. */
  void serve(InputStream in) {
    try {
      lines.read(in, this::receive);
    } catch (IOException e) {
      throw Failure.io("read from the client", e);
    } finally {
      asked.close();
      running.arriveAndAwaitAdvance();
      paused.close();
    }
  }

  private void receive(JSONRPCMessage message) {
    if (message instanceof JSONRPCRequest request) {
      request(request);
    } else if (message instanceof JSONRPCResponse response) {
      asked.answered(response.id(), Json.of(response.result()));
    } else if (message instanceof JSONRPCNotification note
        && note.method().equals(ClientRequests.CANCELLED)
        && note.params() instanceof Map<?, ?> params) {
      Optional.ofNullable(params.get("requestId")).ifPresent(this::cancel);
    }
  }

  private void cancel(Object id) {
    Optional.ofNullable(unanswered.get(id))
        .ifPresentOrElse(cancelled -> cancelled.complete(null), () -> paused.withdraw(id));
  }

  private void request(JSONRPCRequest request) {
    JsonNode params = Json.of(request.params());
    Optional<String> fault =
        request.method().equals(McpSchema.METHOD_TOOLS_CALL)
            ? tools.fault(params)
            : Optional.empty();
    if (fault.isPresent()) {
      lines.refuse(request.id(), ErrorCodes.INVALID_PARAMS, fault.get());
      return;
    }
    CompletableFuture<Void> cancelled = new CompletableFuture<>();
    unanswered.put(request.id(), cancelled);
    running.register();
    JsonNode revision = params.path("_meta").path(MetaKeys.PROTOCOL_VERSION);
    Mono.<Object>defer(() -> answer(request, revision, cancelled))
        .onErrorResume(
            thrown ->
                Mono.just(
                    error(
                        request,
                        ErrorCodes.INTERNAL_ERROR,
                        "The server failed on this request. Send it again.")))
        .doFinally(signal -> running.arriveAndDeregister())
        .subscribe(
            response -> {
              unanswered.remove(request.id());
              if (!cancelled.isDone()) {
                lines.write(response);
              }
            });
  }

  /** Each server is built when it is first needed, so that a client waits only for its own. */
  private Mono<?> answer(
      JSONRPCRequest request, JsonNode revision, CompletableFuture<Void> cancelled) {
    if (request.method().equals(McpSchema.METHOD_INITIALIZE)) {
      session = new SessionServer(tools, mapper, asked);
      return session.open(request);
    } else if (session != null && revision.asText().compareTo(FIRST_STATELESS) < 0) {
      return session.answer(request, cancelled);
    } else if (!revision.isMissingNode()) {
      if (stateless == null) {
        stateless = new StatelessServer(tools, mapper, paused);
      }
      return stateless.answer(request, cancelled);
    } else if (request.method().equals(McpSchema.METHOD_PING)) {
      return Mono.just(JSONRPCResponse.result(request.id(), Map.of()));
    }
    String why =
        "Send initialize first, or put " + MetaKeys.PROTOCOL_VERSION + " in the request's _meta.";
    return Mono.just(error(request, ErrorCodes.INVALID_PARAMS, why));
  }

  private static JSONRPCResponse error(JSONRPCRequest request, int code, String why) {
    return JSONRPCResponse.error(request.id(), new JSONRPCResponse.JSONRPCError(code, why));
  }
}
