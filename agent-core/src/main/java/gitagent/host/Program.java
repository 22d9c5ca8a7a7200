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
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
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
    return traced(() -> streamOutput(feed, reader, cancellation));
  }

  private <T> Exit<T> streamOutput(
      @Nullable Feed feed, Reader<T> reader, Cancellation cancellation) {
    Process process = start(feed, cancellation);
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    CountDownLatch errors = keep(process.getErrorStream(), err);
    FutureTask<T> out =
        new FutureTask<>(
            () -> {
              try (InputStream stream = process.getInputStream()) {
                return reader.read(stream);
              }
            });
    background(out);
    try {
      await(process, cancellation);
      T value = out.get();
      errors.await(GRACE.toMillis(), TimeUnit.MILLISECONDS);
      return new Exit<>(process.exitValue(), value, err.toString(UTF_8));
    } catch (ExecutionException e) {
      if (e.getCause() instanceof IOException io) {
        throw Failure.io("read from " + argv.get(0), io);
      }
      throw e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e);
    } catch (InterruptedException e) {
      stop(process);
      throw Cancellation.interrupted();
    }
  }

  /**
   * Runs until the program exits and keeps the end of its output. A hook or script may leave a
   * daemon behind that holds the pipes open, so this does not wait for them to close.
   */
  public Exit<String> run(@Nullable Feed feed, Cancellation cancellation) {
    return traced(() -> keepOutput(feed, cancellation));
  }

  private Exit<String> keepOutput(@Nullable Feed feed, Cancellation cancellation) {
    Process process = start(feed, cancellation);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    List<CountDownLatch> readers =
        List.of(keep(process.getInputStream(), out), keep(process.getErrorStream(), err));
    try {
      await(process, cancellation);
      for (CountDownLatch reader : readers) {
        reader.await(GRACE.toMillis(), TimeUnit.MILLISECONDS);
      }
    } catch (InterruptedException e) {
      stop(process);
      throw Cancellation.interrupted();
    }
    return new Exit<>(process.exitValue(), out.toString(UTF_8), err.toString(UTF_8));
  }

  private <T> Exit<T> traced(Supplier<Exit<T>> work) {
    long started = System.nanoTime();
    OptionalInt code = OptionalInt.empty();
    try {
      Exit<T> exit = work.get();
      code = OptionalInt.of(exit.code());
      return exit;
    } finally {
      trace.ran(this, Duration.ofNanos(System.nanoTime() - started), code);
    }
  }

  private Process start(@Nullable Feed feed, Cancellation cancellation) {
    cancellation.check();
    ProcessBuilder builder = new ProcessBuilder(argv).directory(directory.toFile());
    builder.environment().clear();
    builder.environment().putAll(variables);
    try {
      Process process = builder.start();
      if (feed == null) {
        process.getOutputStream().close();
      } else {
        background(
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
      throw new Failure(
          ErrorCode.IO_FAILED,
          "Could not start " + argv.get(0) + ": " + e.getMessage(),
          "Check that it is installed, executable and on PATH.");
    }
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

  private static CountDownLatch keep(InputStream stream, ByteArrayOutputStream kept) {
    return background(
        () -> {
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
        });
  }

  /** Gives a latch that opens once the work is done. */
  private static CountDownLatch background(Runnable work) {
    CountDownLatch done = new CountDownLatch(1);
    PIPES.execute(
        () -> {
          work.run();
          done.countDown();
        });
    return done;
  }
}
