package gitagent.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a program from an argument list, with no shell, under a time limit and cancellation. */
public record Program(
    List<String> argv, Path directory, Map<String, String> variables, Duration limit, Trace trace) {
  private static final int KEPT_BYTES = 256 * 1024;
  private static final Duration GRACE = Duration.ofSeconds(2);

  /**
   * A change starts git dozens of times, and new threads for its pipes would cost as much as git
   * does.
   */
  private static final ExecutorService PIPES =
      Executors.newCachedThreadPool(
          work -> {
            Thread thread = new Thread(work, "pipe");
            thread.setDaemon(true);
            return thread;
          });

  public Program(List<String> argv, Path directory, Map<String, String> variables, Duration limit) {
    this(argv, directory, variables, limit, Trace.NONE);
  }

  /** Reads standard output. It may stop early, which ends the program. */
  public interface Reader<T> {
    T read(InputStream out) throws IOException;
  }

  /** Writes standard input. */
  public interface Feed {
    void write(OutputStream in) throws IOException;

    static Feed of(String text) {
      return in -> in.write(text.getBytes(UTF_8));
    }
  }

  /** Runs to the end of the program's output. */
  public <T> Exit<T> stream(@Nullable Feed feed, Reader<T> reader, Cancellation cancellation) {
    return execute(feed, out -> whole(out, reader), cancellation);
  }

  /**
   * Runs until the program exits and keeps the end of its output, as plain text. A hook or script
   * may leave a daemon behind that holds the pipes open, so this does not wait for them to close.
   */
  public Exit<String> run(@Nullable Feed feed, Cancellation cancellation) {
    return execute(feed, Program::tail, cancellation);
  }

  /**
   * Runs on this process's own terminal, as an editor must. Nothing of its output is kept.
   *
   * @param feed its input in place of the keyboard, as for a pager
   */
  public Exit<String> attended(@Nullable Feed feed, Cancellation cancellation) {
    ProcessBuilder builder = builder().inheritIO();
    Process process =
        start(
            feed == null ? builder : builder.redirectInput(ProcessBuilder.Redirect.PIPE),
            feed,
            cancellation);
    try {
      await(process, cancellation);
      return new Exit<>(process.exitValue(), "", "");
    } catch (InterruptedException e) {
      stop(process);
      throw Cancellation.interrupted();
    }
  }

  /** What another thread is reading from a pipe. */
  private interface Reading<T> {
    T get() throws InterruptedException, ExecutionException;
  }

  private <T> Exit<T> execute(
      @Nullable Feed feed, Function<InputStream, Reading<T>> reader, Cancellation cancellation) {
    long started = System.nanoTime();
    OptionalInt code = OptionalInt.empty();
    try {
      Process process = start(builder(), feed, cancellation);
      Reading<String> err = tail(process.getErrorStream());
      Reading<T> out = reader.apply(process.getInputStream());
      try {
        await(process, cancellation);
        Exit<T> exit = new Exit<>(process.exitValue(), out.get(), err.get());
        code = OptionalInt.of(exit.code());
        return exit;
      } catch (InterruptedException e) {
        stop(process);
        throw Cancellation.interrupted();
      }
    } catch (ExecutionException e) {
      if (e.getCause() instanceof IOException io) {
        throw Failure.io("read from " + argv.get(0), io);
      }
      throw e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e);
    } finally {
      trace.ran(this, Duration.ofNanos(System.nanoTime() - started), code);
    }
  }

  private ProcessBuilder builder() {
    ProcessBuilder builder;
    try {
      builder = new ProcessBuilder(Platform.CURRENT.command(argv, directory, variables));
    } catch (IOException e) {
      throw cannotStart(e);
    }
    builder.directory(directory.toFile());
    builder.environment().clear();
    builder.environment().putAll(variables);
    return builder;
  }

  private Process start(ProcessBuilder builder, @Nullable Feed feed, Cancellation cancellation) {
    cancellation.check();
    try {
      Process process = builder.start();
      if (feed == null) {
        process.getOutputStream().close();
      } else {
        PIPES.execute(
            () -> {
              try (OutputStream in = process.getOutputStream()) {
                feed.write(in);
              } catch (IOException stoppedReading) {
                // The exit code says why.
              }
            });
      }
      return process;
    } catch (IOException e) {
      throw cannotStart(e);
    }
  }

  private Failure cannotStart(IOException cause) {
    return new Failure(
        ErrorCode.IO_FAILED,
        "Could not start " + argv.get(0) + ": " + cause.getMessage(),
        "Check that it is installed, executable and on PATH.");
  }

  private void await(Process process, Cancellation cancellation) throws InterruptedException {
    long started = System.nanoTime();
    while (!process.waitFor(50, TimeUnit.MILLISECONDS)) {
      if (cancellation.isCancelled()) {
        stop(process);
        throw Cancellation.interrupted();
      }
      if (System.nanoTime() - started > limit.toNanos()) {
        stop(process);
        throw new Failure(
            ErrorCode.TIMED_OUT,
            argv.get(0) + " was stopped after " + limit.toSeconds() + " seconds.",
            "Run it in a terminal to see what it waits for.");
      }
    }
    // Ctrl-C reaches the child too, and its death must not pass for an ordinary failure.
    if (process.exitValue() != 0) {
      cancellation.check();
    }
  }

  /** Asks first, so that git removes its own lock files. */
  private static void stop(Process process) {
    List<ProcessHandle> family =
        Stream.concat(Stream.of(process.toHandle()), process.descendants()).toList();
    family.forEach(ProcessHandle::destroy);
    try {
      process.waitFor(GRACE.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    family.forEach(ProcessHandle::destroyForcibly);
  }

  private static <T> Reading<T> whole(InputStream stream, Reader<T> reader) {
    return PIPES.submit(
            () -> {
              try (stream) {
                return reader.read(stream);
              }
            })
        ::get;
  }

  private static Reading<String> tail(InputStream stream) {
    ByteArrayOutputStream kept = new ByteArrayOutputStream();
    CountDownLatch done = new CountDownLatch(1);
    PIPES.execute(() -> keepEnd(stream, kept, done));
    return () -> {
      done.await(GRACE.toMillis(), TimeUnit.MILLISECONDS);
      return TerminalText.plain(kept.toString(UTF_8));
    };
  }

  private static void keepEnd(InputStream stream, ByteArrayOutputStream kept, CountDownLatch done) {
    byte[] buffer = new byte[8192];
    try (stream) {
      for (int n = stream.read(buffer); n >= 0; n = stream.read(buffer)) {
        if (kept.size() > KEPT_BYTES) {
          byte[] all = kept.toByteArray();
          kept.reset();
          kept.write(all, all.length - KEPT_BYTES / 2, KEPT_BYTES / 2);
        }
        kept.write(buffer, 0, n);
      }
    } catch (IOException stopped) {
      // What was read so far is all there is.
    }
    done.countDown();
  }
}
