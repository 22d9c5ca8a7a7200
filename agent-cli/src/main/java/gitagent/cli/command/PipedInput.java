package gitagent.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.host.Cancellation;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Reads requests and answers, one on each line, from a standard input that is not a terminal. */
public final class PipedInput {
  /** The most characters in one request. */
  public static final int LIMIT = 1_000_000;

  private final BufferedReader reader;
  private @Nullable FutureTask<Optional<String>> pending;
  private boolean afterReturn;

  PipedInput(InputStream in) {
    reader = new BufferedReader(new InputStreamReader(in, UTF_8));
  }

  /** The next line, or nothing at the end. Another thread reads, so that Ctrl-C ends the wait. */
  public Optional<String> next(Cancellation cancellation) {
    if (pending == null) {
      pending = new FutureTask<>(this::read);
      Thread thread = new Thread(pending, "stdin");
      thread.setDaemon(true);
      thread.start();
    }
    FutureTask<Optional<String>> line = pending;
    while (true) {
      try {
        Optional<String> read = line.get(50, TimeUnit.MILLISECONDS);
        pending = null;
        return read;
      } catch (TimeoutException waiting) {
        cancellation.check();
      } catch (InterruptedException e) {
        throw Cancellation.interrupted();
      } catch (ExecutionException e) {
        throw e.getCause() instanceof Failure failure
            ? failure
            : Failure.io("read standard input", new IOException(e.getCause()));
      }
    }
  }

  void putBack(String line) {
    pending = new FutureTask<>(() -> Optional.of(line));
    pending.run();
  }

  private Optional<String> read() throws IOException {
    StringBuilder line = new StringBuilder();
    int c = reader.read();
    if (afterReturn && c == '\n') {
      c = reader.read();
    }
    for (; c >= 0 && c != '\n' && c != '\r'; c = reader.read()) {
      if (line.append((char) c).length() > LIMIT) {
        throw new Failure(
            ErrorCode.TOO_LARGE,
            "A line of input is longer than " + LIMIT + " characters.",
            "Name the file in the request instead of sending its content.");
      }
    }
    afterReturn = c == '\r';
    return c < 0 && line.isEmpty()
        ? Optional.empty()
        : Optional.of(line.toString().replace("\uFEFF", "").strip());
  }
}
