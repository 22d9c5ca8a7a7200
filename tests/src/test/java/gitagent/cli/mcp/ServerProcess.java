package gitagent.cli.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.testing.Sandbox;
import gitagent.text.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The launcher's {@code git-agent mcp}, spoken to line by line over its standard streams. */
final class ServerProcess implements AutoCloseable {
  private static final Duration LIMIT = Duration.ofMinutes(3);

  private final Process process;
  private final BufferedReader out;

  /** The id of the last request. */
  int id;

  ServerProcess(Sandbox box) {
    ProcessBuilder builder =
        new ProcessBuilder(Sandbox.launcher(), "mcp")
            .directory(box.root.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    builder.environment().clear();
    builder.environment().putAll(box.variables);
    try {
      process = builder.start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    out = process.inputReader(UTF_8);
  }

  /** Sends a request, and gives the server's next message. */
  JsonNode request(String method, JsonNode params) {
    send(Json.object("id", ++id, "method", method, "params", params));
    return next();
  }

  JsonNode next() {
    CompletableFuture<String> line =
        CompletableFuture.supplyAsync(
            () -> out.lines().findFirst().orElseThrow(), task -> new Thread(task).start());
    assertThat(line).succeedsWithin(LIMIT);
    return Json.parse(line.join());
  }

  void cancel(int requestId) {
    send(
        Json.object(
            "method", "notifications/cancelled", "params", Json.object("requestId", requestId)));
  }

  void send(ObjectNode message) {
    try {
      process
          .getOutputStream()
          .write((Json.write(message.put("jsonrpc", "2.0")) + "\n").getBytes(UTF_8));
      process.getOutputStream().flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Ends the input, sees the server exit with 0, and gives the messages that were not read. */
  List<JsonNode> finish() throws IOException {
    process.getOutputStream().close();
    assertThat(process.onExit()).succeedsWithin(LIMIT);
    assertThat(process.exitValue()).isZero();
    return out.lines().map(Json::parse).toList();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
