package gitagent.llm;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.openai.core.http.HttpClient;
import com.openai.core.http.HttpRequest;
import com.openai.core.http.HttpResponse;
import com.openai.errors.OpenAIIoException;
import gitagent.host.Cancellation;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import okhttp3.Call;
import okhttp3.Interceptor;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/**
 * One request, with its retries, on a thread of its own. The caller never blocks on the network, so
 * Ctrl-C and the stall limit hold even during a name look-up or a pause between retries.
 */
final class ModelRequest implements AutoCloseable, Interceptor {
  static final int MAX_MEGABYTES = 32;
  private static final int ERROR_BYTES = 16_384;

  /** The SDK waits no longer than this, so a retry after a longer Retry-After would be early. */
  private static final int LONGEST_PAUSE_SECONDS = 8;

  sealed interface Signal {}

  record Line(String text) implements Signal {}

  /** There is no body to read: an IOException, a {@link ServerRefusal} or a fault. */
  record Failed(Exception cause) implements Signal {}

  enum End implements Signal {
    CLOSED,
    BROKEN,
    TOO_LONG
  }

  private final BlockingQueue<Signal> signals = new LinkedBlockingQueue<>();
  private volatile @Nullable Call call;
  private volatile boolean closed;

  void start(HttpClient client, HttpRequest request) {
    Thread thread = new Thread(() -> signals.add(run(client, request)), "model");
    thread.setDaemon(true);
    thread.setUncaughtExceptionHandler(
        (unused, fault) -> signals.add(new Failed(new IllegalStateException(fault))));
    thread.start();
  }

  /** The next signal, or null after a moment without one. */
  @Nullable Signal next() {
    try {
      return signals.poll(50, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      throw Cancellation.interrupted();
    }
  }

  private Signal run(HttpClient client, HttpRequest request) {
    try (HttpResponse response = client.execute(request)) {
      if (response.statusCode() / 100 == 2) {
        return lines(response.body());
      }
      String body = new String(response.body().readNBytes(ERROR_BYTES), UTF_8);
      String wait = String.join("", response.headers().values("Retry-After"));
      return new Failed(new ServerRefusal(response.statusCode(), body, wait));
    } catch (OpenAIIoException e) {
      return new Failed(e.getCause() instanceof IOException io ? io : e);
    } catch (IOException | RuntimeException e) {
      return new Failed(e);
    } finally {
      call = null;
    }
  }

  private End lines(InputStream body) {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    byte[] buffer = new byte[8192];
    long total = 0;
    try {
      for (int n = body.read(buffer); n >= 0; n = body.read(buffer)) {
        total += n;
        if (total > MAX_MEGABYTES * 1_000_000L) {
          return End.TOO_LONG;
        }
        for (int i = 0; i < n; i++) {
          if (buffer[i] == '\n') {
            signals.add(new Line(line.toString(UTF_8)));
            line.reset();
          } else if (buffer[i] != '\r') {
            line.write(buffer[i]);
          }
        }
      }
    } catch (IOException | OpenAIIoException e) {
      return End.BROKEN;
    }
    signals.add(new Line(line.toString(UTF_8)));
    return End.CLOSED;
  }

  /**
   * Keeps the call so that it can be cancelled, and tells the SDK not to retry when a retry cannot
   * succeed.
   */
  @Override
  public Response intercept(Chain chain) throws IOException {
    call = chain.call();
    if (closed) {
      throw new IOException("closed");
    }
    Response response = chain.proceed(chain.request());
    if (response.isSuccessful()) {
      return response;
    }
    String wait = Objects.requireNonNullElse(response.header("Retry-After"), "");
    boolean inVain =
        (wait.matches("\\d{1,9}") && Integer.parseInt(wait) > LONGEST_PAUSE_SECONDS)
            || new ServerRefusal(response.code(), response.peekBody(ERROR_BYTES).string(), wait)
                .isOutOfBalance();
    return inVain ? response.newBuilder().header("X-Should-Retry", "false").build() : response;
  }

  /** Hangs up, which also stops a local model from writing on. */
  @Override
  public void close() {
    closed = true;
    Call current = call;
    if (current != null) {
      current.cancel();
    }
  }
}
