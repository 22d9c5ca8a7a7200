package gitagent.host;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** Work that runs on another thread while the caller does something else. */
public final class Background<T> implements AutoCloseable {
  private final CompletableFuture<T> result;

  public Background(Supplier<T> work) {
    result = CompletableFuture.supplyAsync(work, task -> new Thread(task).start());
  }

  /** Waits for the result, and throws what the work threw. */
  public T get() {
    try {
      return result.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  /** Waits for the end, so that the work never outlives the files that it uses. */
  @Override
  public void close() {
    result.handle((value, failure) -> true).join();
  }
}
