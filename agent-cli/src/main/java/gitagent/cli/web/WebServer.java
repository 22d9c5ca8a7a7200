package gitagent.cli.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import gitagent.GitAgent;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.guard.Consent;
import gitagent.host.Trace;
import gitagent.journal.AutomaticCheckpoints;
import gitagent.text.Json;
import java.io.IOException;
import java.io.InputStream;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The page and its API for one repository, on the loopback address. */
final class WebServer implements AutoCloseable {
  static final int LAST_PORT = 65_535;
  private static final int PORTS_TRIED = 100;
  private static final int DRAINED_BYTES = 32 << 20;
  private static final Pattern ASSET = Pattern.compile("(?:/[a-z-]+){1,2}\\.(js|css|svg)");
  private static final Map<String, String> TYPES =
      Map.of("js", "text/javascript", "css", "text/css", "svg", "image/svg+xml");

  /** With trusted types on, the browser itself refuses to turn a string into markup. */
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
          + " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
          + " require-trusted-types-for 'script'";

  private final HttpServer http;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final EventFeed feed = new EventFeed();
  private final RequestAuth auth;
  private final WebConversation conversation;
  private final Router routes = new Router();
  private final Trace trace;
  private final AutomaticCheckpoints checkpoints;

  private WebServer(HttpServer http, GitAgent agent, Consent granted) {
    this.http = http;
    trace = agent.repo().environment().trace();
    auth = new RequestAuth(http.getAddress().getPort(), agent.repo().root());
    conversation = new WebConversation(agent, granted, feed, threads);
    routes.get("/api/news", input -> feed.news(input.position("after")));
    new ConversationApi(agent.registry(), conversation).addTo(routes);
    new StatusApi(agent, conversation).addTo(routes);
    new HelpApi(agent, conversation).addTo(routes);
    new ChangesApi(agent, conversation).addTo(routes);
    new ConflictsApi(agent, conversation).addTo(routes);
    new HistoryApi(agent).addTo(routes);
    new JournalApi(agent, conversation).addTo(routes);
    new StateReviewApi(agent, granted.dryRun(), conversation.wording()).addTo(routes);
    checkpoints = new AutomaticCheckpoints(granted.dryRun(), this::notice);
  }

  /** Listens on the port given or the next free one. The consent's approver is not used. */
  static WebServer start(GitAgent agent, Consent granted, int port) {
    List<String> notices = agent.notices();
    WebServer server = new WebServer(bind(port), agent.confined(), granted);
    notices.forEach(server::notice);
    server.http.setExecutor(server.threads);
    server.http.createContext("/", server::handle);
    server.http.start();
    server.checkpoints.follow(agent.repo());
    return server;
  }

  private static HttpServer bind(int first) {
    int last = Math.min(LAST_PORT, first + PORTS_TRIED - 1);
    try {
      InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
      for (int port = first; port <= last; port++) {
        try {
          return HttpServer.create(new InetSocketAddress(loopback, port), 0);
        } catch (BindException taken) {
          // The loop tries the next port.
        }
      }
    } catch (IOException e) {
      throw Failure.io("listen on 127.0.0.1", e);
    }
    throw new Failure(
        ErrorCode.BUSY,
        "No port from " + first + " to " + last + " is free.",
        "Pass --port 0 for any free port.");
  }

  private void notice(String sentence) {
    feed.add("notice", "text", sentence, "advice", conversation.wording().advice().of(sentence));
  }

  String url() {
    return auth.url();
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      Headers headers = exchange.getResponseHeaders();
      headers.set("Content-Security-Policy", POLICY);
      headers.set("Cache-Control", "no-store");
      headers.set("Referrer-Policy", "no-referrer");
      headers.set("X-Content-Type-Options", "nosniff");
      headers.set("Cross-Origin-Resource-Policy", "same-origin");
      try {
        route(exchange);
      } catch (RuntimeException e) {
        HttpFailure refused = HttpFailure.from(e);
        trace.failed(refused.failure());
        refuse(exchange, refused);
      }
    }
  }

  private void route(HttpExchange exchange) throws IOException {
    auth.checkSource(exchange.getRequestHeaders());
    RequestValues query = RequestValues.query(exchange);
    String method = exchange.getRequestMethod();
    String path = exchange.getRequestURI().getPath();
    Matcher asset = ASSET.matcher(path);
    if (method.equals("GET") && asset.matches()) {
      // These files need no token: they hold nothing private, and a JavaScript import could not
      // send one.
      send(exchange, 200, Objects.requireNonNull(TYPES.get(asset.group(1))), resource(path));
      return;
    }
    auth.checkToken(exchange.getRequestHeaders(), query);
    auth.checkRepository(query);
    RequestValues input = method.equals("POST") ? RequestValues.body(exchange) : query;
    auth.checkRepository(input);
    switch (method + " " + path) {
      case "GET /" -> send(exchange, 200, "text/html", resource("/index.html"));
      case "GET /api/events" -> stream(exchange);
      default -> send(exchange, 200, routes.answer(method, path, input));
    }
  }

  private void stream(HttpExchange exchange) throws IOException {
    String last = exchange.getRequestHeaders().getFirst("Last-Event-ID");
    long seen = last != null && last.matches("[0-9]{1,18}") ? Long.parseLong(last) : 0;
    exchange.getResponseHeaders().set("Content-Type", "text/event-stream; charset=utf-8");
    exchange.sendResponseHeaders(200, 0);
    feed.stream(seen, exchange.getResponseBody());
  }

  private static byte[] resource(String path) throws IOException {
    try (InputStream in = WebServer.class.getResourceAsStream("/web" + path)) {
      if (in == null) {
        throw Router.missing(path);
      }
      return in.readAllBytes();
    }
  }

  private void refuse(HttpExchange exchange, HttpFailure refused) throws IOException {
    // A connection closed with unread input is reset, and the sender would never see why.
    byte[] buffer = new byte[8192];
    for (int read = 0, n = 0; n >= 0 && read < DRAINED_BYTES; read += n) {
      n = exchange.getRequestBody().read(buffer);
    }
    if ("navigate".equals(exchange.getRequestHeaders().getFirst("Sec-Fetch-Mode"))
        && refused.status() < 500) {
      // A person has opened this address, most likely one from before a restart.
      send(exchange, refused.status(), "text/html", resource("/unknown-address.html"));
    } else {
      ObjectNode reply = refused.toJson();
      reply
          .withObjectProperty("error")
          .set("advice", conversation.wording().advice().of(refused.failure()));
      send(exchange, refused.status(), reply);
    }
  }

  private static void send(HttpExchange exchange, int status, JsonNode json) throws IOException {
    send(exchange, status, "application/json", Json.write(json).getBytes(UTF_8));
  }

  private static void send(HttpExchange exchange, int status, String type, byte[] body)
      throws IOException {
    exchange.getResponseHeaders().set("Content-Type", type + "; charset=utf-8");
    if (exchange.getRequestMethod().equals("HEAD")) {
      exchange.sendResponseHeaders(status, -1);
    } else {
      exchange.sendResponseHeaders(status, body.length);
      exchange.getResponseBody().write(body);
    }
  }

  /** Stops the running request first, so that its journal entry is finished. */
  @Override
  public void close() {
    conversation.stop();
    checkpoints.close();
    feed.close();
    http.stop(0);
    threads.shutdown();
  }
}
