package gitagent.cli.mcp;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.contract.Spec;
import gitagent.error.Failure;
import gitagent.guard.ClientConsent;
import gitagent.text.Json;
import gitagent.text.Prompts;
import gitagent.tools.Toolbox;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator.ValidationResponse;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpServerFeatures.AsyncToolSpecification;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import reactor.core.publisher.Mono;

/** The registry as an MCP server. */
final class ToolServer {
  /** How long a person has to answer a form. */
  private static final Duration PATIENCE = Duration.ofMinutes(30);

  private final Workspaces workspaces;
  private final ClientConsent granted;
  private final String version;

  ToolServer(Workspaces workspaces, ClientConsent granted, String version) {
    this.workspaces = workspaces;
    this.granted = granted;
    this.version = version;
  }

  /** Serves until the input ends. */
  void serve(InputStream in, OutputStream out) {
    McpJsonMapper mapper = new JacksonMcpJsonMapper(new ObjectMapper());
    List<Spec<?>> offered = Toolbox.registry().listed().stream().filter(granted::offers).toList();
    StdioTransport link =
        new StdioTransport(
            mapper, out, offered.stream().map(Spec::name).collect(Collectors.toSet()));
    ExecutorService threads = Executors.newCachedThreadPool();
    CallQueue calls = new CallQueue(workspaces, granted, threads);
    McpServer.async(link)
        .serverInfo("git-agent", version)
        .instructions(Prompts.read("mcp.md").strip())
        .capabilities(McpSchema.ServerCapabilities.builder().tools(false).build())
        .requestTimeout(PATIENCE)
        .jsonMapper(mapper)
        // The guard checks every argument, with better errors and no validator to load at start.
        .validateToolInputs(false)
        .jsonSchemaValidator((schema, content) -> ValidationResponse.asValid(""))
        .tools(offered.stream().map(spec -> offer(spec, calls)).toList())
        .build();
    try {
      link.serve(in);
    } catch (IOException e) {
      throw Failure.io("read from the client", e);
    } finally {
      threads.shutdown();
    }
  }

  private static AsyncToolSpecification offer(Spec<?> spec, CallQueue calls) {
    return new AsyncToolSpecification(
        ToolDescription.of(spec),
        (exchange, request) -> {
          ObjectNode args =
              Json.of(request.arguments()) instanceof ObjectNode given ? given : Json.object();
          return Mono.fromFuture(calls.start(spec, args, new CallingClient(exchange)))
              .map(ToolServer::result);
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
}
