package gitagent.cli.command;

import gitagent.host.Cancellation;
import org.jspecify.annotations.Nullable;

/** Carries Ctrl-C to the request that is running. */
public final class Interrupts {
  private volatile @Nullable Cancellation running;

  /** Cancels the running request, and says whether there was one. */
  public boolean interrupt() {
    Cancellation request = running;
    if (request != null) {
      request.cancel();
    }
    return request != null;
  }

  /** Waits for the running request to end, and says whether it did. */
  public synchronized boolean awaitEnd(long millis) throws InterruptedException {
    long deadline = System.currentTimeMillis() + millis;
    while (running != null && System.currentTimeMillis() < deadline) {
      wait(Math.max(1, deadline - System.currentTimeMillis()));
    }
    return running == null;
  }

  synchronized void watch(@Nullable Cancellation request) {
    running = request;
    notifyAll();
  }
}
