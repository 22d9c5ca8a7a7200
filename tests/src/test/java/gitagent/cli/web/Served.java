package gitagent.cli.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.GitAgent;
import gitagent.guard.Approver;
import gitagent.guard.Consent;
import gitagent.settings.Settings;
import gitagent.testing.Sandbox;
import gitagent.text.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;

/** A server of the test's own, and a plain socket client that may send it any header. */
final class Served implements AutoCloseable {
  record Reply(int status, String head, String body) {
    JsonNode json() {
      return Json.parse(body);
    }
  }

  private final WebServer server;
  final URI url;
  final String token;
  private BufferedReader events;

  Served(Sandbox box) {
    this(box, 0);
  }

  Served(Sandbox box, int port) {
    GitAgent agent = GitAgent.open(box.environment(), Settings.Flags.NONE);
    server = WebServer.start(agent, Consent.of(Consent.Level.READS, Approver.NOBODY), port);
    url = URI.create(server.url());
    token = url.getQuery().substring("token=".length());
  }

  String host() {
    return "Host: " + url.getAuthority();
  }

  String bearer() {
    return "Authorization: Bearer " + token;
  }

  Reply get(String path) {
    return send("GET " + path, "", host(), bearer());
  }

  Reply post(String path, Object... fields) {
    return send("POST " + path, Json.write(Json.object(fields)), host(), bearer());
  }

  Reply send(String line, String body, String... headers) {
    try (Socket socket = open(line, body, headers)) {
      String[] parts =
          new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n\r\n", 2);
      return new Reply(Integer.parseInt(parts[0].substring(9, 12)), parts[0], parts[1]);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** HTTP/1.0, so that no reply comes in chunks. */
  private Socket open(String line, String body, String... headers) throws IOException {
    Socket socket = new Socket(url.getHost(), url.getPort());
    socket.setSoTimeout(60_000);
    String head = line + " HTTP/1.0\r\n" + String.join("\r\n", headers);
    int length = body.getBytes(UTF_8).length;
    socket
        .getOutputStream()
        .write((head + "\r\nContent-Length: " + length + "\r\n\r\n" + body).getBytes(UTF_8));
    return socket;
  }

  /** The next event of a type, passing over the others. */
  JsonNode next(String type) {
    return nextStarting("data: {\"type\":\"" + type + "\"", type);
  }

  /** The next event of any type. */
  JsonNode next() {
    return nextStarting("data: ", "further");
  }

  private JsonNode nextStarting(String start, String type) {
    try {
      if (events == null) {
        InputStream in = open("GET /api/events", "", host(), bearer()).getInputStream();
        events = new BufferedReader(new InputStreamReader(in, UTF_8));
      }
      List<String> passed = new ArrayList<>();
      for (int heartbeats = 0; heartbeats < 4; ) {
        String line = events.readLine();
        heartbeats += line.equals(":") ? 1 : 0;
        passed.add(line);
        if (line.startsWith(start)) {
          return Json.parse(line.substring("data: ".length()));
        }
      }
      throw new AssertionError("no " + type + " event, after " + passed);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Asks, and gives the id of the first question. */
  String ask(String text) {
    assertThat(post("/api/ask", "text", text).status()).isEqualTo(200);
    return next("question").path("id").asText();
  }

  int answer(String id, String answer) {
    return post("/api/answer", "id", id, "answer", answer).status();
  }

  @Override
  public void close() throws IOException {
    server.close();
    if (events != null) {
      events.close();
    }
  }

  /** Answers yes until the request ends, and gives the code of its error, if it has one. */
  String agreeToAll() {
    String code = "";
    for (JsonNode event = next(); !event.path("type").asText().equals("ended"); event = next()) {
      if (event.path("type").asText().equals("question")) {
        answer(event.path("id").asText(), "yes");
      }
      code += event.at("/error/code").asText();
    }
    return code;
  }
}
