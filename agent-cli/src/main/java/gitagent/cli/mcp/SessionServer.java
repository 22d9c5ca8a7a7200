package gitagent.cli.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.contract.Spec;
import gitagent.text.Json;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator.ValidationResponse;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpServerFeatures.AsyncToolSpecification;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCMessage;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCNotification;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCRequest;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse;
import io.modelcontextprotocol.spec.McpServerSession;
import io.modelcontextprotocol.spec.McpServerTransport;
import io.modelcontextprotocol.spec.McpServerTransportProvider;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** The revisions up to 2025-11-25, in which a client opens a session with {@code initialize}. */
final class SessionServer {
  private static final String CLIENT = "client";

  private final OfferedTools tools;
  private final McpJsonMapper mapper;
  private final ClientRequests asked;
  private final Map<Object, CompletableFuture<JSONRPCResponse>> responses =
      new ConcurrentHashMap<>();
  private @Nullable McpServerSession session;
  private JsonNode introduction = Json.object();

  SessionServer(OfferedTools tools, McpJsonMapper mapper, ClientRequests asked) {
    this.tools = tools;
    this.mapper = mapper;
    this.asked = asked;
  }

  Mono<JSONRPCResponse> open(JSONRPCRequest initialize) {
    introduction = Json.of(initialize.params());
    McpServer.async(new Transport())
        .serverInfo(OfferedTools.SERVER_NAME, tools.version())
        .instructions(tools.instructions())
        .capabilities(McpSchema.ServerCapabilities.builder().tools(false).build())
        .jsonMapper(mapper)
        // The guard checks every argument, with better errors and no validator to load at start.
        .validateToolInputs(false)
        .jsonSchemaValidator((schema, content) -> ValidationResponse.asValid(""))
        .tools(tools.specs().stream().map(this::offer).toList())
        .build();
    Mono<JSONRPCResponse> response = answer(initialize, new CompletableFuture<>());
    // Some clients call tools without first sending this notification, so it is sent for them.
    session()
        .handle(new JSONRPCNotification(McpSchema.METHOD_NOTIFICATION_INITIALIZED))
        .subscribe();
    return response;
  }

  Mono<JSONRPCResponse> answer(JSONRPCRequest request, CompletableFuture<Void> cancelled) {
    CallingClient client = new SessionClient(introduction, asked);
    client.cancelOn(cancelled);
    McpTransportContext context = McpTransportContext.create(Map.of(CLIENT, client));
    CompletableFuture<JSONRPCResponse> response = new CompletableFuture<>();
    responses.put(request.id(), response);
    session()
        .handle(request)
        .contextWrite(values -> values.put(McpTransportContext.KEY, context))
        .onErrorComplete()
        .doFinally(signal -> response.cancel(false))
        .subscribe();
    return Mono.fromFuture(response);
  }

  private AsyncToolSpecification offer(Spec<?> spec) {
    return new AsyncToolSpecification(
        ToolDescription.of(spec),
        (exchange, request) -> {
          CallingClient client = (CallingClient) exchange.transportContext().get(CLIENT);
          return Mono.fromFuture(tools.call(spec.name(), Json.of(request.arguments()), client))
              .map(SessionServer::result);
        });
  }

  /** The result is also sent as text, for clients that cannot read structured content. */
  private static McpSchema.CallToolResult result(ObjectNode json) {
    return McpSchema.CallToolResult.builder()
        .addTextContent(Json.write(json))
        .structuredContent(json)
        .isError(!json.path("ok").asBoolean())
        .build();
  }

  private McpServerSession session() {
    return Objects.requireNonNull(session);
  }

  /** Collects the SDK's responses. It sends nothing else, since the list of tools never changes. */
  private final class Transport implements McpServerTransportProvider, McpServerTransport {
    @Override
    public void setSessionFactory(McpServerSession.Factory factory) {
      session = factory.create(this);
    }

    @Override
    public Mono<Void> sendMessage(JSONRPCMessage message) {
      return Mono.fromRunnable(
          () -> {
            if (message instanceof JSONRPCResponse response) {
              Optional.ofNullable(responses.remove(response.id()))
                  .ifPresent(waiting -> waiting.complete(response));
            }
          });
    }

    @Override
    public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
      return mapper.convertValue(data, type);
    }

    @Override
    public Mono<Void> notifyClients(String method, Object params) {
      return Mono.empty();
    }

    @Override
    public Mono<Void> closeGracefully() {
      return Mono.empty();
    }

    // Both interfaces have defaults for these two, so Java wants them spelled out.
    @Override
    public void close() {}

    @Override
    public List<String> protocolVersions() {
      return McpServerTransportProvider.super.protocolVersions();
    }
  }
}
