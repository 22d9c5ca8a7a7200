package gitagent.journal;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.host.Cancellation;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** The right to change one repository. The system takes it back from a process that dies. */
final class Turn implements Journal.Lock {
  private static final Duration PATIENCE = Duration.ofMinutes(10);
  private static final Duration PAUSE = Duration.ofMillis(20);

  /**
   * A file lock belongs to the whole process, and closing any handle on the file drops it. So the
   * threads of this process queue here, and only the first in line opens the file.
   */
  private static final Map<Path, ReentrantLock> QUEUES = new ConcurrentHashMap<>();

  private final ReentrantLock queue;
  private final @Nullable FileChannel file;

  private Turn(ReentrantLock queue, @Nullable FileChannel file) {
    this.queue = queue;
    this.file = file;
  }

  /** Waits for it. A thread that has it can take it again. */
  static Turn await(Vault vault, Cancellation cancellation) throws IOException {
    long started = System.nanoTime();
    while (true) {
      Turn turn = attempt(vault);
      if (turn != null) {
        return turn;
      }
      if (System.nanoTime() - started > PATIENCE.toNanos()) {
        throw new Failure(
            ErrorCode.BUSY,
            "Another git-agent has been changing this repository for "
                + PATIENCE.toMinutes()
                + " minutes.",
            "Let it finish or stop it, then try again.");
      }
      cancellation.pause(PAUSE);
    }
  }

  /** Null if another has it. */
  static @Nullable Turn attempt(Vault vault) throws IOException {
    Path key = vault.layout().commonDir().toRealPath();
    ReentrantLock queue = QUEUES.computeIfAbsent(key, path -> new ReentrantLock());
    if (!queue.tryLock()) {
      return null;
    }
    if (queue.getHoldCount() > 1) {
      return new Turn(queue, null);
    }
    FileChannel file = null;
    boolean held = false;
    try {
      file = Disk.open(vault.lock());
      held = file.tryLock() != null;
      return held ? new Turn(queue, file) : null;
    } finally {
      if (!held) {
        new Turn(queue, file).close();
      }
    }
  }

  @Override
  public void close() {
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      throw Failure.io("release the repository's lock", e);
    } finally {
      queue.unlock();
    }
  }
}
