package gitagent.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.testing.Sandbox;
import gitagent.text.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;

/** A running program that is spoken to through its pipes: a REPL or an MCP server. */
final class Session implements AutoCloseable {
  private Process process;
  private BufferedReader out;
  private int id;

  Session start(Sandbox box, String... argv) {
    ProcessBuilder builder =
        new ProcessBuilder(argv)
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
    return this;
  }

  /** Opens an MCP session and lists its tools. */
  Session listTools() {
    request(
        "initialize",
        Json.object(
            "protocolVersion", "2025-11-25",
            "capabilities", Json.object(),
            "clientInfo", Json.object("name", "benchmark", "version", "1")));
    send(Json.object("jsonrpc", "2.0", "method", "notifications/initialized"));
    request("tools/list", Json.object());
    return this;
  }

  void call(String tool, Object... args) {
    request("tools/call", Json.object("name", tool, "arguments", Json.object(args)));
  }

  private void request(String method, JsonNode params) {
    send(Json.object("jsonrpc", "2.0", "id", ++id, "method", method, "params", params));
    JsonNode reply = Json.parse(readUntil("\n"));
    if (!reply.has("result") || reply.at("/result/isError").asBoolean()) {
      throw new AssertionError(Json.write(reply));
    }
  }

  private void send(JsonNode message) {
    try {
      process.getOutputStream().write((Json.write(message) + "\n").getBytes(UTF_8));
      process.getOutputStream().flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String readUntil(String end) {
    StringBuilder text = new StringBuilder();
    try {
      while (text.indexOf(end, text.length() - end.length()) < 0) {
        int next = out.read();
        if (next < 0) {
          throw new AssertionError("the program ended after: " + text);
        }
        text.append((char) next);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
  }
}
