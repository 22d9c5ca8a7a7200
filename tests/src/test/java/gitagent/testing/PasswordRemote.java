package gitagent.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.BasicAuthenticator;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Serves a bare repository on loopback by git's smart HTTP, to the one user who has the password.
 */
public final class PasswordRemote implements AutoCloseable {
  public static final String USER = "pusher";
  public static final String PASSWORD = "open-sesame";

  private final Path repository;
  private final HttpServer server;

  public PasswordRemote(Path repository) throws IOException {
    this.repository = repository;
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server
        .createContext("/", this::serve)
        .setAuthenticator(
            new BasicAuthenticator("git") {
              @Override
              public boolean checkCredentials(String user, String password) {
                return user.equals(USER) && password.equals(PASSWORD);
              }
            });
    server.start();
  }

  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/project.git";
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      boolean listing = exchange.getRequestMethod().equals("GET");
      String service =
          exchange.getRequestURI().toString().endsWith("receive-pack")
              ? "receive-pack"
              : "upload-pack";
      List<String> command =
          new ArrayList<>(List.of("git", service, "--stateless-rpc", repository.toString()));
      command.addAll(3, listing ? List.of("--advertise-refs") : List.of());
      ProcessBuilder builder = new ProcessBuilder(command);
      builder.environment().put("HOME", repository.toString());
      Process git = builder.start();
      try (OutputStream in = git.getOutputStream()) {
        exchange.getRequestBody().transferTo(in);
      }
      exchange
          .getResponseHeaders()
          .set(
              "Content-Type",
              "application/x-git-" + service + (listing ? "-advertisement" : "-result"));
      exchange.sendResponseHeaders(200, 0);
      if (listing) {
        String heading = "# service=git-" + service + "\n";
        exchange
            .getResponseBody()
            .write("%04x%s0000".formatted(heading.length() + 4, heading).getBytes(UTF_8));
      }
      git.getInputStream().transferTo(exchange.getResponseBody());
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
