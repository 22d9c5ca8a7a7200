package gitagent.cli.mcp;

import gitagent.host.Cancellation;
import io.modelcontextprotocol.server.McpAsyncServerExchange;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import reactor.core.publisher.Mono;

/** The program at the other end of the MCP connection, during one of its requests. */
final class CallingClient {
  private static final Duration ROOTS_LIMIT = Duration.ofSeconds(10);
  private static final String FIELD = "confirm";

  private final McpAsyncServerExchange exchange;
  private final Cancellation cancellation;

  CallingClient(McpAsyncServerExchange exchange) {
    this.exchange = exchange;
    cancellation = (Cancellation) exchange.transportContext().get(StdioTransport.CANCELLATION);
  }

  Cancellation cancellation() {
    return cancellation;
  }

  String name() {
    return Optional.ofNullable(exchange.getClientInfo())
        .map(McpSchema.Implementation::name)
        .filter(name -> !name.isBlank())
        .orElse("mcp");
  }

  /** The folders that the client works in. They are asked for each time, since they can change. */
  List<Path> roots() {
    return capabilities()
        .map(McpSchema.ClientCapabilities::roots)
        .flatMap(offered -> await(exchange.listRoots().timeout(ROOTS_LIMIT)))
        .stream()
        .flatMap(result -> result.roots().stream())
        .flatMap(root -> folder(root.uri()).stream())
        .toList();
  }

  private static Optional<Path> folder(String uri) {
    try {
      // Some clients leave spaces as they are.
      URI parsed = URI.create(uri.replace(" ", "%20"));
      return "file".equals(parsed.getScheme()) && parsed.getPath() != null
          ? Optional.of(Path.of(parsed.getPath()).toRealPath())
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
    return capabilities()
        .map(McpSchema.ClientCapabilities::elicitation)
        .filter(modes -> modes.form() != null || modes.url() == null)
        .isPresent();
  }

  /** Asks the person. The box must be ticked, so that a host which accepts every form gets a no. */
  boolean ask(String message, String label) {
    Map<String, Object> box = Map.of("type", "boolean", "title", label, "default", false);
    Map<String, Object> schema =
        Map.of("type", "object", "properties", Map.of(FIELD, box), "required", List.of(FIELD));
    return await(
            exchange.createElicitation(
                McpSchema.ElicitFormRequest.builder(message, schema).build()))
        .filter(answer -> answer.action() == McpSchema.ElicitResult.Action.ACCEPT)
        .map(McpSchema.ElicitResult::content)
        .filter(content -> Objects.equals(content.get(FIELD), true))
        .isPresent();
  }

  private Optional<McpSchema.ClientCapabilities> capabilities() {
    return Optional.ofNullable(exchange.getClientCapabilities());
  }

  /** The client's answer, or nothing if it fails, takes too long or has gone. */
  private <T> Optional<T> await(Mono<T> request) {
    CompletableFuture<T> answer = request.onErrorComplete().toFuture();
    while (!answer.isDone()) {
      cancellation.pause(Duration.ofMillis(5));
    }
    return Optional.ofNullable(answer.join());
  }
}
