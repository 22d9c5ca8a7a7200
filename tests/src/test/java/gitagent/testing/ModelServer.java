package gitagent.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import gitagent.llm.ToolCall;
import gitagent.text.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An OpenAI-compatible server on loopback that gives scripted answers and keeps each request. */
public final class ModelServer implements AutoCloseable {
  public static final String MODEL = "scripted";

  /** A request as it arrived. The authorization is null if there was none. */
  public record Received(String path, String authorization, String text) {
    public JsonNode body() {
      return Json.parse(text);
    }
  }

  /** One HTTP answer. */
  public interface Answer {
    void send(HttpExchange exchange) throws IOException, InterruptedException;
  }

  public final List<Received> requests = new CopyOnWriteArrayList<>();
  private final Queue<Answer> script = new ConcurrentLinkedQueue<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;
  private volatile Function<Received, Answer> otherwise =
      request -> error(400, "{\"error\":{\"message\":\"no reply is scripted\"}}");

  public ModelServer() {
    this(plain());
  }

  /** Serves on an unbound server, such as one with TLS. */
  public ModelServer(HttpServer unbound) {
    server = unbound;
    try {
      server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.setExecutor(threads);
    server.createContext("/", this::serve);
    server.start();
  }

  private static HttpServer plain() {
    // Otherwise each answer waits 40 ms for an acknowledgement, which a benchmark would count.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    try {
      return HttpServer.create();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void serve(HttpExchange exchange) throws IOException {
    Received request =
        new Received(
            exchange.getRequestURI().toString(),
            exchange.getRequestHeaders().getFirst("Authorization"),
            new String(exchange.getRequestBody().readAllBytes(), UTF_8));
    requests.add(request);
    try {
      Objects.requireNonNullElseGet(script.poll(), () -> otherwise.apply(request)).send(exchange);
    } catch (InterruptedException closing) {
      Thread.currentThread().interrupt();
    }
    exchange.close();
  }

  public int port() {
    return server.getAddress().getPort();
  }

  public String url() {
    return "http://127.0.0.1:" + port() + "/v1";
  }

  /** Makes this the sandbox's model. */
  public ModelServer serving(Sandbox box) {
    box.variables.put("GIT_AGENT_BASE_URL", url());
    box.variables.put("GIT_AGENT_MODEL", MODEL);
    return this;
  }

  public ModelServer says(String text) {
    return then(text(text));
  }

  public ModelServer calls(ToolCall... calls) {
    return then(toolCalls(calls));
  }

  public ModelServer then(Answer answer) {
    script.add(answer);
    return this;
  }

  /** Answers every request that the script does not. */
  public ModelServer always(Function<Received, Answer> answer) {
    otherwise = answer;
    return this;
  }

  public Received last() {
    return requests.get(requests.size() - 1);
  }

  public static Answer text(String text) {
    return events(delta(Json.object("content", text)), finish("stop", 100), "[DONE]");
  }

  public static Answer toolCalls(ToolCall... calls) {
    ArrayNode pieces = Json.array();
    for (ToolCall call : calls) {
      pieces.add(
          Json.object("index", pieces.size(), "id", call.id(), "type", "function")
              .<ObjectNode>set(
                  "function", Json.object("name", call.name(), "arguments", call.arguments())));
    }
    return events(delta(Json.object("tool_calls", pieces)), finish("tool_calls", 100), "[DONE]");
  }

  /** A chunk that carries this delta. */
  public static String delta(JsonNode delta) {
    return Json.write(Json.object("choices", List.of(Json.object("index", 0, "delta", delta))));
  }

  /** The last chunk, with the usage. */
  public static String finish(String reason, int promptTokens) {
    return Json.write(
        Json.object(
            "choices",
            List.of(Json.object("index", 0, "delta", Json.object(), "finish_reason", reason)),
            "usage",
            Json.object("prompt_tokens", promptTokens, "completion_tokens", 10)));
  }

  /** A stream of exactly these events. Without a finish or [DONE] it is a cut stream. */
  public static Answer events(String... data) {
    return body(
        200,
        "text/event-stream",
        Stream.of(data).map(event -> "data: " + event + "\n\n").collect(Collectors.joining()));
  }

  /** These events, and then silence until the server is closed. */
  public static Answer stall(String... data) {
    return exchange -> {
      events(data).send(exchange);
      Thread.sleep(Long.MAX_VALUE);
    };
  }

  /** An HTTP error, with header names and values in turn. */
  public static Answer error(int status, String json, String... headers) {
    return exchange -> {
      for (int i = 0; i < headers.length; i += 2) {
        exchange.getResponseHeaders().set(headers[i], headers[i + 1]);
      }
      body(status, "application/json", json).send(exchange);
    };
  }

  public static Answer body(int status, String contentType, String text) {
    return exchange -> {
      exchange.getResponseHeaders().set("Content-Type", contentType);
      exchange.sendResponseHeaders(status, 0);
      exchange.getResponseBody().write(text.getBytes(UTF_8));
      exchange.getResponseBody().flush();
    };
  }

  @Override
  public void close() {
    threads.shutdownNow();
    server.stop(0);
  }
}
