package gitagent.llm;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.openai.core.Sleeper;
import com.openai.core.http.HttpClient;
import com.openai.core.http.HttpMethod;
import com.openai.core.http.HttpRequest;
import com.openai.core.http.HttpRequestBody;
import com.openai.core.http.RetryingHttpClient;
import com.openai.errors.OpenAIIoException;
import gitagent.host.Environment;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Proxy;
import java.security.Security;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import okhttp3.ConnectionSpec;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;

/** The SDK's HTTP layer and retries, without its typed client, which takes a second to start. */
final class Transport {
  private static final int RETRIES = 2;
  private static final Duration CONNECT_LIMIT = Duration.ofSeconds(10);

  private final Endpoint endpoint;
  private final OkHttpClient connections;
  final ModelFailures failures;

  Transport(Endpoint endpoint, Environment environment) {
    this.endpoint = endpoint;
    OkHttpClient.Builder builder =
        new OkHttpClient.Builder()
            .connectTimeout(CONNECT_LIMIT)
            // ReplyReader enforces the limit on silence. The SDK would retry after a timeout set
            // here.
            .readTimeout(Duration.ZERO)
            .writeTimeout(Duration.ZERO)
            .followRedirects(false)
            .proxy(Proxy.NO_PROXY);
    if (!endpoint.isSecure()) {
      // Otherwise OkHttp loads the trust store for nothing.
      builder.connectionSpecs(List.of(ConnectionSpec.CLEARTEXT));
    } else if (endpoint.caBundle() != null) {
      CompanyCa.trust(endpoint.caBundle(), builder);
    }
    Optional<ProxyRoute> proxy = ProxyRoute.to(endpoint.url(), environment);
    proxy.ifPresent(route -> route.applyTo(builder));
    failures = new ModelFailures(endpoint, proxy.isPresent());
    connections = builder.build();
  }

  /** Does the slow part of OkHttp's first call, and connects to nothing. */
  void prepare() {
    Objects.requireNonNull(HttpUrl.get(endpoint.address()));
    Objects.requireNonNull(Security.getProviders());
  }

  ModelRequest post(String url, String json) {
    HttpRequest.Builder request =
        HttpRequest.builder()
            .method(HttpMethod.POST)
            .baseUrl(url)
            .putHeader("User-Agent", "git-agent")
            .putHeader("Accept", "text/event-stream, application/json")
            .body(new JsonBody(json.getBytes(UTF_8)));
    if (endpoint.key() != null) {
      request.putHeader("Authorization", "Bearer " + endpoint.key().secret());
    }
    ModelRequest exchange = new ModelRequest();
    OkHttpClient watched = connections.newBuilder().addInterceptor(exchange).build();
    HttpClient client =
        RetryingHttpClient.builder()
            .httpClient(new com.openai.client.okhttp.OkHttpClient(watched))
            .sleeper(new Pause())
            .maxRetries(RETRIES)
            .build();
    exchange.start(client, request.build());
    return exchange;
  }

  private static final class JsonBody implements HttpRequestBody {
    private final byte[] bytes;

    JsonBody(byte[] bytes) {
      this.bytes = bytes;
    }

    @Override
    public void writeTo(OutputStream out) {
      try {
        out.write(bytes);
      } catch (IOException e) {
        throw new OpenAIIoException("Request failed", e);
      }
    }

    @Override
    public String contentType() {
      return "application/json";
    }

    @Override
    public long contentLength() {
      return bytes.length;
    }

    @Override
    public boolean repeatable() {
      return true;
    }

    @Override
    public void close() {}
  }

  /**
   * Waits between retries. It replaces the SDK's own sleeper, which starts a timer thread for every
   * client.
   */
  private static final class Pause implements Sleeper {
    @Override
    public void sleep(Duration time) {
      long end = System.nanoTime() + time.toNanos();
      for (long left = time.toNanos(); left > 0; left = end - System.nanoTime()) {
        LockSupport.parkNanos(left);
      }
    }

    @Override
    public CompletableFuture<Void> sleepAsync(Duration time) {
      return CompletableFuture.runAsync(() -> sleep(time));
    }

    @Override
    public void close() {}
  }
}
