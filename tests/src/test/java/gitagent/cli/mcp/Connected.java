package gitagent.cli.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import gitagent.cli.Cli;
import gitagent.cli.command.Interrupts;
import gitagent.cli.command.Stdio;
import gitagent.testing.Sandbox;
import gitagent.text.Json;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCMessage;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import reactor.core.publisher.Mono;

/** The SDK's client, joined by pipes to {@code git-agent mcp} in this process. */
public final class Connected implements AutoCloseable {
  static final McpJsonMapper MAPPER = new JacksonMcpJsonMapper(new ObjectMapper());

  final McpSyncClient client;

  Connected(Sandbox box, UnaryOperator<McpClient.SyncSpec> abilities, String... flags) {
    client =
        abilities
            .apply(McpClient.sync(new Pipes(box, flags)))
            .clientInfo(McpSchema.Implementation.builder("test-agent", "1").build())
            .requestTimeout(Duration.ofMinutes(1))
            .initializationTimeout(Duration.ofMinutes(1))
            .build();
    client.initialize();
  }

  /** A client that can neither ask its person nor list roots. */
  public static Connected plain(Sandbox box, String... flags) {
    return new Connected(box, spec -> spec, flags);
  }

  static Connected asking(
      Sandbox box, Function<String, McpSchema.ElicitResult> person, String... flags) {
    return new Connected(
        box,
        spec ->
            spec.capabilities(McpSchema.ClientCapabilities.builder().elicitation().build())
                .elicitation(form -> person.apply(form.message())),
        flags);
  }

  /** Calls a tool with argument names and values in turn, and gives its structured result. */
  JsonNode call(String tool, Object... args) {
    Map<String, Object> arguments = new HashMap<>();
    Json.object(args).properties().forEach(arg -> arguments.put(arg.getKey(), arg.getValue()));
    McpSchema.CallToolResult result =
        client.callTool(McpSchema.CallToolRequest.builder(tool).arguments(arguments).build());
    JsonNode json = Json.of(result.structuredContent());
    assertThat(result.isError()).isEqualTo(!json.path("ok").asBoolean());
    assertThat(((McpSchema.TextContent) result.content().get(0)).text())
        .isEqualTo(Json.write(json));
    return json;
  }

  /** The call's error code, or "ok". */
  public String code(String tool, Object... args) {
    return call(tool, args).at("/error/code").asText("ok");
  }

  @Override
  public void close() {
    client.closeGracefully();
  }

  private static final class Pipes implements McpClientTransport {
    private final OutputStream requests;
    private final BufferedReader replies;

    Pipes(Sandbox box, String... flags) {
      try {
        Pipe up = Pipe.open();
        Pipe down = Pipe.open();
        requests = Channels.newOutputStream(up.sink());
        replies =
            new BufferedReader(
                new InputStreamReader(Channels.newInputStream(down.source()), UTF_8));
        List<String> args = Stream.concat(Stream.of("mcp"), Stream.of(flags)).toList();
        background(
            () -> {
              try (OutputStream out = Channels.newOutputStream(down.sink());
                  InputStream in = Channels.newInputStream(up.source())) {
                Cli.run(
                    args, box.environment(), Stdio.piped(in, out, System.err), new Interrupts());
              }
            });
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public Mono<Void> connect(Function<Mono<JSONRPCMessage>, Mono<JSONRPCMessage>> handler) {
      background(
          () -> {
            try (replies) {
              for (String line = replies.readLine(); line != null; line = replies.readLine()) {
                handler
                    .apply(Mono.just(McpSchema.deserializeJsonRpcMessage(MAPPER, line)))
                    .subscribe();
              }
            }
          });
      return Mono.empty();
    }

    @Override
    public Mono<Void> sendMessage(JSONRPCMessage message) {
      return Mono.fromCallable(
          () -> {
            requests.write((MAPPER.writeValueAsString(message) + "\n").getBytes(UTF_8));
            return null;
          });
    }

    @Override
    public Mono<Void> closeGracefully() {
      return Mono.fromCallable(
          () -> {
            requests.close();
            return null;
          });
    }

    @Override
    public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
      return MAPPER.convertValue(data, type);
    }

    private interface Work {
      void run() throws IOException;
    }

    private static void background(Work work) {
      Thread thread =
          new Thread(
              () -> {
                try {
                  work.run();
                } catch (IOException e) {
                  throw new UncheckedIOException(e);
                }
              });
      thread.setDaemon(true);
      thread.start();
    }
  }
}
