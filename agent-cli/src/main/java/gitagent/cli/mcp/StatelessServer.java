package gitagent.cli.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.cli.mcp.PausedCalls.Paused;
import gitagent.text.Json;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.modern.JsonRpc;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.server.HmacRequestStateCodec;
import io.modelcontextprotocol.modern.server.McpAsyncResponse;
import io.modelcontextprotocol.modern.server.McpFeature;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.McpServer;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCRequest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import reactor.core.publisher.Mono;

/**
 * Revision 2026-07-28. There is no session: a question is an {@code input_required} result, and the
 * client sends the call again with the answer.
 */
final class StatelessServer {
  private static final String CALL = "tools/call";
  private static final String CANCELLED = "cancelled";

  /** The tools depend on the server's flags, so a list must not outlive it by much. */
  private static final Duration LIST_LIFE = Duration.ofMinutes(1);

  private final OfferedTools tools;
  private final McpJsonMapper mapper;
  private final PausedCalls paused;
  private final McpServer server;

  StatelessServer(OfferedTools tools, McpJsonMapper mapper, PausedCalls paused) {
    this.tools = tools;
    this.mapper = mapper;
    this.paused = paused;
    server =
        McpServer.builder()
            .serverInfo(
                McpSchema.Implementation.builder(OfferedTools.SERVER_NAME, tools.version()).build())
            .instructions(tools.instructions())
            .jsonMapper(mapper)
            .requestStateCodec(
                HmacRequestStateCodec.builder()
                    .jsonMapper(mapper)
                    .ttl(ClientQuestion.PATIENCE)
                    .build())
            .feature(new Tools())
            .build();
  }

  Mono<JsonRpc.JSONRPCResponse> answer(JSONRPCRequest request, CompletableFuture<Void> cancelled) {
    return server
        .handle(
            McpTransportContext.create(Map.of(CANCELLED, cancelled)),
            new JsonRpc.JSONRPCRequest(request.method(), request.id(), request.params()))
        .map(
            response ->
                response instanceof McpTransportResponse.Error error
                    ? error.response()
                    : ((McpTransportResponse.Result) response).response());
  }

  private McpSchema.Result list() {
    List<McpSchema.Tool> listed =
        tools.specs().stream()
            .map(spec -> mapper.convertValue(ToolDescription.of(spec), McpSchema.Tool.class))
            .toList();
    return McpSchema.ListToolsResult.builder(listed)
        .ttlMs(LIST_LIFE.toMillis())
        .cacheScope(McpSchema.CacheScope.PRIVATE)
        .build();
  }

  private CompletableFuture<McpSchema.Result> call(McpRequestContext request, JsonNode params) {
    CompletableFuture<?> cancelled =
        (CompletableFuture<?>) request.transportContext().get(CANCELLED);
    if (!params.hasNonNull("requestState")) {
      // Answers that come without a ticket answer no question of ours, and are ignored.
      StatelessCall call = new StatelessCall(params);
      call.cancelOn(cancelled);
      return call.start(tools).thenApply(stop -> result(stop, call, request));
    }
    Paused retried = take(params);
    StatelessCall call = retried.call();
    call.cancelOn(cancelled);
    JsonNode answer = params.path("inputResponses").path(key(retried.question()));
    return answer.isObject()
        ? call.resume(params, retried.question(), answer)
            .thenApply(stop -> result(stop, call, request))
        : CompletableFuture.completedFuture(ask(retried.question(), call, request));
  }

  private Paused take(JsonNode params) {
    String ticket = params.path("requestState").asText();
    Paused found =
        paused
            .find(ticket)
            .orElseThrow(
                () ->
                    McpException.invalidParams(
                        "That requestState was used, cancelled or has lapsed. Call again without it."));
    if (!found.call().isRetriedBy(params)) {
      throw McpException.invalidParams(
          "That requestState is for other arguments. Repeat those, or call again without it.");
    }
    paused.remove(ticket);
    return found;
  }

  private McpSchema.Result result(
      StatelessCall.Stop stop, StatelessCall call, McpRequestContext request) {
    if (stop instanceof StatelessCall.Finished finished) {
      return McpSchema.CallToolResult.builder()
          .addContent(McpSchema.TextContent.builder(Json.write(finished.result())).build())
          .structuredContent(finished.result())
          .isError(!finished.result().path("ok").asBoolean())
          .build();
    }
    return ask(((StatelessCall.Asked) stop).question(), call, request);
  }

  @SuppressWarnings("deprecation") // Roots are on their way out, but clients still rely on them.
  private McpSchema.Result ask(
      ClientQuestion question, StatelessCall call, McpRequestContext request) {
    McpSchema.InputRequiredResult.Builder result =
        McpSchema.InputRequiredResult.builder()
            .requestState(paused.add(new Paused(call, question, request.requestId())));
    return question.isForm()
        ? result
            .elicit(
                key(question),
                mapper.convertValue(question.params(), McpSchema.ElicitFormRequest.class))
            .build()
        : result.listRoots(key(question)).build();
  }

  private static String key(ClientQuestion question) {
    return question.isForm() ? "plan" : "roots";
  }

  private final class Tools implements McpFeature {
    @Override
    public Set<String> methods() {
      return Set.of("tools/list", CALL);
    }

    @Override
    public Set<String> inputRequiredMethods() {
      return Set.of(CALL);
    }

    @Override
    public void capabilities(McpSchema.ServerCapabilities.Builder capabilities) {
      capabilities.tools(false);
    }

    @Override
    public Mono<McpAsyncResponse<McpSchema.Result>> handle(
        McpRequestContext request, Object params) {
      Mono<McpSchema.Result> result =
          request.method().equals(CALL)
              ? Mono.fromFuture(call(request, Json.of(params)))
              : Mono.just(list());
      return result.map(McpAsyncResponse::result);
    }
  }
}
