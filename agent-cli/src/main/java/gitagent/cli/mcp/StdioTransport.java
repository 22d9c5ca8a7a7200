package gitagent.cli.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.host.Cancellation;
import gitagent.text.Json;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCMessage;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCNotification;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCRequest;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse.JSONRPCError;
import io.modelcontextprotocol.spec.McpServerSession;
import io.modelcontextprotocol.spec.McpServerTransport;
import io.modelcontextprotocol.spec.McpServerTransportProvider;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Phaser;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * Carries the SDK's session over a pair of streams. It stands in for the SDK's stdio transport so
 * that calls can be cancelled, a bad line gets an error, and every request that was read is
 * answered before the process ends.
 */
final class StdioTransport implements McpServerTransportProvider {
  /** The key of a request's {@link Cancellation} in its transport context. */
  static final String CANCELLATION = "cancellation";

  private static final int MAX_LINE_BYTES = 8 << 20;

  private final McpJsonMapper mapper;
  private final OutputStream out;
  private final Set<String> offered;
  private final Map<Object, Cancellation> unanswered = new ConcurrentHashMap<>();
  private final Set<Object> askedOfClient = ConcurrentHashMap.newKeySet();
  private final Phaser running = new Phaser(1);
  private @Nullable McpServerSession session;
  private boolean initialized;
  private volatile boolean inputEnded;

  /** Takes the names of the tools on offer. */
  StdioTransport(McpJsonMapper mapper, OutputStream out, Set<String> offered) {
    this.offered = offered;
    this.mapper = mapper;
    this.out = out;
  }

  /** Serves until the input has ended and the last request has its answer. */
  void serve(InputStream input) throws IOException {
    InputStream in = new BufferedInputStream(input);
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    try {
      for (int b = 0; b >= 0; ) {
        b = in.read();
        if (b < 0 || b == '\n') {
          receive(line);
          line = new ByteArrayOutputStream();
        } else if (line.size() <= MAX_LINE_BYTES) {
          line.write(b);
        }
      }
    } finally {
      inputEnded = true;
      askedOfClient.forEach(this::giveUpOn);
      running.arriveAndAwaitAdvance();
    }
  }

  private void receive(ByteArrayOutputStream line) {
    if (line.size() > MAX_LINE_BYTES) {
      refuse(null, ErrorCodes.INVALID_REQUEST, "A message may hold at most 8 MB.");
      return;
    }
    String text = line.toString(UTF_8);
    if (text.isBlank()) {
      return;
    }
    JSONRPCMessage message;
    try {
      message = McpSchema.deserializeJsonRpcMessage(mapper, text);
    } catch (IOException | RuntimeException e) {
      refuse(null, ErrorCodes.PARSE_ERROR, "Send one JSON-RPC message on each line.");
      return;
    }
    if (message instanceof JSONRPCRequest request) {
      request(request);
    } else if (message instanceof JSONRPCNotification note
        && note.method().equals("notifications/cancelled")) {
      if (note.params() instanceof Map<?, ?> params) {
        Optional.ofNullable(params.get("requestId"))
            .map(unanswered::get)
            .ifPresent(Cancellation::cancel);
      }
    } else if (initialized) {
      if (message instanceof JSONRPCResponse response && response.id() != null) {
        askedOfClient.remove(response.id());
      }
      session().handle(message).onErrorComplete().subscribe();
    }
  }

  private void request(JSONRPCRequest request) {
    boolean opening = request.method().equals(McpSchema.METHOD_INITIALIZE);
    if (!initialized && !opening) {
      // The SDK's session would keep a request that comes before initialize waiting for ever.
      if (request.method().equals(McpSchema.METHOD_PING)) {
        write(JSONRPCResponse.result(request.id(), Map.of()));
      } else {
        refuse(request.id(), ErrorCodes.METHOD_NOT_FOUND, "Send initialize first.");
      }
      return;
    }
    if (request.method().equals(McpSchema.METHOD_TOOLS_CALL) && !isUsable(request)) {
      return;
    }
    Cancellation cancellation = new Cancellation();
    unanswered.put(request.id(), cancellation);
    McpTransportContext context = McpTransportContext.create(Map.of(CANCELLATION, cancellation));
    running.register();
    session()
        .handle(request)
        .contextWrite(values -> values.put(McpTransportContext.KEY, context))
        .onErrorComplete()
        .doFinally(signal -> running.arriveAndDeregister())
        .subscribe();
    if (opening) {
      // Some clients call tools without first sending the initialized notification, so it is sent
      // for them.
      initialized = true;
      session()
          .handle(new JSONRPCNotification(McpSchema.METHOD_NOTIFICATION_INITIALIZED))
          .subscribe();
    }
  }

  /** Refuses what the SDK would refuse without naming the cause. */
  private boolean isUsable(JSONRPCRequest call) {
    Map<?, ?> params = call.params() instanceof Map<?, ?> given ? given : Map.of();
    String why;
    if (!(params.get("name") instanceof String name)) {
      why = "tools/call needs the name of a tool.";
    } else if (!offered.contains(name)) {
      why = "Unknown tool: " + name + ". See tools/list; under --read-only it holds only reads.";
    } else if (params.get("arguments") != null && !(params.get("arguments") instanceof Map)) {
      why = "The arguments must be a JSON object.";
    } else {
      return true;
    }
    refuse(call.id(), ErrorCodes.INVALID_PARAMS, why);
    return false;
  }

  private void send(JSONRPCMessage message) {
    if (message instanceof JSONRPCResponse response) {
      Cancellation cancellation = unanswered.remove(response.id());
      if (cancellation != null && cancellation.isCancelled()) {
        return;
      }
    } else if (message instanceof JSONRPCRequest request) {
      askedOfClient.add(request.id());
      if (inputEnded) {
        giveUpOn(request.id());
        return;
      }
    }
    write(message);
  }

  /** Ends the wait for an answer that can no longer come. */
  private void giveUpOn(Object id) {
    JSONRPCError gone = new JSONRPCError(ErrorCodes.INTERNAL_ERROR, "The client has gone.");
    session().handle(JSONRPCResponse.error(id, gone)).subscribe();
  }

  /**
   * Sends an error. It is built by hand, because the SDK's type cannot hold the null id of a
   * request that could not be read.
   */
  private void refuse(@Nullable Object id, int code, String why) {
    write(
        Json.object(
            "jsonrpc", "2.0", "id", id, "error", Json.object("code", code, "message", why)));
  }

  private synchronized void write(Object message) {
    try {
      out.write(mapper.writeValueAsBytes(message));
      out.write('\n');
      out.flush();
    } catch (IOException clientHasGone) {
      // A change under way still runs to its end, and the journal has it.
    }
  }

  private McpServerSession session() {
    return Objects.requireNonNull(session);
  }

  @Override
  public void setSessionFactory(McpServerSession.Factory factory) {
    session = factory.create(new Outbound());
  }

  @Override
  public Mono<Void> notifyClients(String method, Object params) {
    return session().sendNotification(method, params);
  }

  @Override
  public Mono<Void> closeGracefully() {
    return Mono.empty();
  }

  private final class Outbound implements McpServerTransport {
    @Override
    public Mono<Void> sendMessage(JSONRPCMessage message) {
      return Mono.fromRunnable(() -> send(message));
    }

    @Override
    public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
      return mapper.convertValue(data, type);
    }

    @Override
    public Mono<Void> closeGracefully() {
      return Mono.empty();
    }
  }
}
