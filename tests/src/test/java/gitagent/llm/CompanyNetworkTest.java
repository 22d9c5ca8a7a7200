package gitagent.llm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import gitagent.git.GitCommand;
import gitagent.host.Cancellation;
import gitagent.host.Environment;
import gitagent.testing.ModelServer;
import gitagent.testing.Sandbox;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.function.Predicate;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompanyNetworkTest {
  private static final char[] STORE_PASS = "for-a-test".toCharArray();

  @TempDir Path directory;

  private String ask(String url, Path bundle, Map<String, String> variables) {
    Endpoint endpoint = new Endpoint(URI.create(url), "m", null, Duration.ofMinutes(1), bundle);
    return new RemoteModel(endpoint, new Environment(variables, directory, false))
        .reply(List.of(new Message.User("hi")), List.of(), unused -> {}, new Cancellation())
        .message()
        .text();
  }

  @Test
  void aPrivateCertificateNeedsItsBundleAndTravelsThroughAProxyWithAPassword() throws Exception {
    Path bundle = directory.resolve("ca.pem");
    try (ModelServer server = new ModelServer(secureServer(bundle)).says("hello");
        ServerSocket proxy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String url = "https://127.0.0.1:" + server.port() + "/v1";
      assertThatThrownBy(() -> ask(url, null, Map.of())).hasMessageContaining("not trusted");

      FutureTask<List<String>> connect = new FutureTask<>(() -> tunnel(proxy, server.port()));
      new Thread(connect).start();
      String through = "http://" + "me:p%40ss" + "@127.0.0.1:" + proxy.getLocalPort();
      assertThat(ask(url, bundle, Map.of("HTTPS_PROXY", through))).isEqualTo("hello");
      assertThat(connect.get())
          .contains(
              "CONNECT 127.0.0.1:" + server.port() + " HTTP/1.1",
              "Proxy-Authorization: Basic "
                  + Base64.getEncoder().encodeToString("me:p@ss".getBytes(UTF_8)));
    }
  }

  @Test
  void aBundleWithoutCertificatesIsNamedBeforeAnythingIsSent() throws IOException {
    Path bundle = Files.writeString(directory.resolve("ca.pem"), "");
    try (ModelServer server = new ModelServer()) {
      assertThatThrownBy(() -> ask("https://127.0.0.1:" + server.port(), bundle, Map.of()))
          .hasMessageContaining("ca.pem holds no readable certificate");
    }
  }

  @Test
  void noProxyExemptsDomainsPortsAndRanges() {
    Environment environment =
        new Environment(
            Map.of(
                "https_proxy", "proxy.example:3128",
                "HTTP_PROXY", "proxy.example:3128",
                "NO_PROXY", ".corp.example, gpu:8443,10.0.0.0/8"),
            directory,
            false);
    Predicate<String> proxied = url -> ProxyRoute.to(URI.create(url), environment).isPresent();
    assertThat(List.of("https://notcorp.example", "https://gpu", "http://11.0.0.1"))
        .allMatch(proxied);
    assertThat(
            List.of(
                "https://a.corp.example",
                "https://gpu:8443",
                "http://10.1.2.3",
                "http://localhost"))
        .noneMatch(proxied);
  }

  /** A server with a new self-signed certificate, which is written to the bundle. */
  private HttpsServer secureServer(Path bundle) throws Exception {
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    Sandbox box = Sandbox.empty(directory);
    box.sh(
        GitCommand.quote(keytool)
            + " -genkeypair -alias a -keyalg EC -dname CN=test -ext san=ip:127.0.0.1"
            + " -keystore keys.p12 -storepass "
            + new String(STORE_PASS));
    KeyStore keys = KeyStore.getInstance(box.root.resolve("keys.p12").toFile(), STORE_PASS);
    Files.writeString(
        bundle,
        "# Our CA\r\n-----BEGIN CERTIFICATE-----\r\n"
            + Base64.getMimeEncoder().encodeToString(keys.getCertificate("a").getEncoded())
            + "\r\n-----END CERTIFICATE-----\r\n");
    KeyManagerFactory managers = KeyManagerFactory.getInstance("SunX509");
    managers.init(keys, STORE_PASS);
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(managers.getKeyManagers(), null, null);
    HttpsServer server = HttpsServer.create();
    server.setHttpsConfigurator(new HttpsConfigurator(tls));
    return server;
  }

  /** Joins one client to the test's server, and gives the lines of its CONNECT request. */
  private static List<String> tunnel(ServerSocket proxy, int port) throws IOException {
    Socket client = proxy.accept();
    List<String> request =
        new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8))
            .lines()
            .takeWhile(line -> !line.isEmpty())
            .toList();
    Socket server = new Socket(InetAddress.getLoopbackAddress(), port);
    client.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(UTF_8));
    pipe(client, server);
    pipe(server, client);
    return request;
  }

  private static void pipe(Socket from, Socket to) {
    Thread thread =
        new Thread(
            () -> {
              try (to) {
                from.getInputStream().transferTo(to.getOutputStream());
              } catch (IOException closed) {
                // The other direction ended first.
              }
            });
    thread.setDaemon(true);
    thread.start();
  }
}
