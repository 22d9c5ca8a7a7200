package gitagent.llm;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.host.Environment;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Base64;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.OkHttpClient;

/** The proxy that the usual variables choose for a URL. Java reads none of them by itself. */
record ProxyRoute(URI proxy) {
  private static final String IPV4 = "\\d{1,3}(\\.\\d{1,3}){3}";

  static Optional<ProxyRoute> to(URI url, Environment environment) {
    String host = url.getHost().toLowerCase(Locale.ROOT);
    boolean secure = url.getScheme().equals("https");
    // A model on this machine is never what a company's HTTP_PROXY was meant for.
    if (!secure && host.matches("localhost|127\\.[\\d.]+|\\[::1]|0\\.0\\.0\\.0")) {
      return Optional.empty();
    }
    int port = url.getPort() > 0 ? url.getPort() : secure ? 443 : 80;
    String exempt = variable("NO_PROXY", environment).orElse("").toLowerCase(Locale.ROOT);
    if (Pattern.compile("[,\\s]+").splitAsStream(exempt).anyMatch(e -> covers(e, host, port))) {
      return Optional.empty();
    }
    return Stream.of(secure ? "HTTPS_PROXY" : "HTTP_PROXY", "ALL_PROXY")
        .flatMap(name -> variable(name, environment).map(text -> parse(name, text)).stream())
        .findFirst();
  }

  private static Optional<String> variable(String name, Environment environment) {
    return environment.get(name).or(() -> environment.get(name.toLowerCase(Locale.ROOT)));
  }

  private static boolean covers(String entry, String host, int port) {
    if (entry.matches(IPV4 + "/([12]?\\d|3[012])") && host.matches(IPV4)) {
      String[] range = entry.split("/", 2);
      return (number(range[0]) ^ number(host)) >> (32 - Integer.parseInt(range[1])) == 0;
    }
    String name = entry.replaceAll("^\\*?\\.|:" + port + "$", "");
    return entry.equals("*")
        || host.equals(name)
        || host.equals("[" + name + "]")
        || (!name.isEmpty() && host.endsWith("." + name));
  }

  private static long number(String address) {
    return Stream.of(address.split("\\.", 4))
        .mapToLong(Long::parseLong)
        .reduce(0, (high, low) -> high * 256 + low);
  }

  private static ProxyRoute parse(String name, String text) {
    try {
      URI proxy = new URI((text.contains("://") ? "" : "http://") + text.strip());
      if (proxy.getHost() != null
          && proxy.getPort() < 65_536
          && String.valueOf(proxy.getScheme()).matches("(?i)http|socks5?h?")) {
        return new ProxyRoute(proxy);
      }
    } catch (URISyntaxException quotesThePassword) {
      // Reported below, without the text.
    }
    throw new Failure(
        ErrorCode.INVALID_SETTINGS,
        name + " is not the URL of an HTTP or SOCKS proxy.",
        "Write it as http://HOST:PORT, and percent-encode any user and password in it.");
  }

  void applyTo(OkHttpClient.Builder client) {
    boolean http = proxy.getScheme().equalsIgnoreCase("http");
    int port = proxy.getPort() > 0 ? proxy.getPort() : http ? 80 : 1080;
    client.proxy(
        http
            ? new Proxy(Proxy.Type.HTTP, InetSocketAddress.createUnresolved(proxy.getHost(), port))
            : new Proxy(Proxy.Type.SOCKS, new InetSocketAddress(proxy.getHost(), port)));
    if (proxy.getUserInfo() != null) {
      String basic =
          "Basic " + Base64.getEncoder().encodeToString(proxy.getUserInfo().getBytes(UTF_8));
      client.proxyAuthenticator(
          (route, response) ->
              response.request().header("Proxy-Authorization") != null
                  ? null
                  : response.request().newBuilder().header("Proxy-Authorization", basic).build());
    }
  }
}
