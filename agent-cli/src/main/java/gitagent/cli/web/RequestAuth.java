package gitagent.cli.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import gitagent.error.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/** Keeps out other sites in the same browser, and other users of the same machine. */
final class RequestAuth {
  private final String token = newSecret();
  private final int port;
  private final Path root;

  RequestAuth(int port, Path root) {
    this.port = port;
    this.root = root;
  }

  static String newSecret() {
    byte[] bytes = new byte[16];
    new SecureRandom().nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }

  /** The token is not kept in a cookie, which a browser would send to every local port. */
  String url() {
    return "http://127.0.0.1:" + port + "/?token=" + token;
  }

  /**
   * Refuses requests from other sites. One that points its own name at 127.0.0.1 fails the check of
   * Host, and any other fails that of Origin.
   */
  void checkSource(Headers headers) {
    List<String> hosts = headers.getOrDefault("Host", List.of());
    String suffix = port == 80 ? "" : ":" + port;
    if (hosts.size() != 1
        || !List.of("127.0.0.1" + suffix, "localhost" + suffix).contains(hosts.get(0))) {
      throw forbidden("The Host header does not name this server.");
    }
    List<String> origins = headers.getOrDefault("Origin", List.of());
    if (!origins.stream().allMatch(("http://" + hosts.get(0))::equals)) {
      throw forbidden("The request comes from another site.");
    }
  }

  void checkToken(Headers headers, RequestValues query) {
    String given =
        Optional.ofNullable(headers.getFirst("Authorization"))
            .map(value -> value.replaceFirst("(?i)^Bearer +", ""))
            .or(() -> query.optional("token"))
            .orElse("");
    if (!MessageDigest.isEqual(given.getBytes(UTF_8), token.getBytes(UTF_8))) {
      throw forbidden("The token is missing, or is from another launch.");
    }
  }

  /** A request may name the repository that it means, and then it must be this one. */
  void checkRepository(RequestValues input) {
    if (!input.optional("repo").map(this::isOurs).orElse(true)) {
      throw new HttpFailure(
          403,
          ErrorCode.NOT_ALLOWED,
          "This server is locked to " + root + ".",
          "Run `git-agent serve` in the other repository.");
    }
  }

  private boolean isOurs(String path) {
    try {
      return Files.isSameFile(root, root.resolve(path));
    } catch (IOException | InvalidPathException e) {
      return false;
    }
  }

  private static HttpFailure forbidden(String why) {
    return new HttpFailure(
        403, ErrorCode.NOT_ALLOWED, why, "Open the address that `git-agent serve` printed.");
  }
}
