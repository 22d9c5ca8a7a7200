package gitagent.host;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import java.time.Duration;

/** Ends one request from another thread. Not an interrupt, which would close journal files. */
public final class Cancellation {
  private volatile boolean cancelled;

  public void cancel() {
    cancelled = true;
  }

  public boolean isCancelled() {
    return cancelled;
  }

  public void check() {
    if (cancelled) {
      throw interrupted();
    }
  }

  /** Sleeps for a short while between two looks at something, unless cancelled. */
  public void pause(Duration time) {
    check();
    try {
      Thread.sleep(time.toMillis());
    } catch (InterruptedException e) {
      cancel();
    }
    check();
  }

  public static Failure interrupted() {
    return new Failure(ErrorCode.INTERRUPTED, "Interrupted.", "Ask again to go on.");
  }
}
