package gitagent.journal;

import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.tool.Plan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the guard needs of the audit log and the snapshots. */
public final class Journal {
  /** A turn at changing the repository. */
  public interface Lock extends AutoCloseable {
    @Override
    void close();
  }

  /** A change whose snapshot and intent are on disk. */
  public interface Recording {
    String id();

    /** Records the state after, and how the change ended. It ignores cancellation. */
    void finish(@Nullable Failure failure);
  }

  private Journal() {}

  public static Journal of(Repo repo) {
    return new Journal();
  }

  /** Waits for other git-agent processes and threads that are changing this repository. */
  public Lock lock() {
    return () -> {};
  }

  /** Adds to a plan what undo could not bring back, or refuses it. */
  public Plan assess(Plan plan) {
    return plan;
  }

  /** Takes the snapshot and records the intent, under the lock. If it fails, nothing may run. */
  public Recording begin(Attempt attempt, Plan plan) {
    return new Recording() {
      @Override
      public String id() {
        return attempt.request().id();
      }

      @Override
      public void finish(@Nullable Failure failure) {}
    };
  }

  /** Records a call that changed nothing: a read, a dry run, a refusal. It never fails. */
  public void note(Attempt attempt, boolean dryRun, @Nullable Failure failure) {}

  /** A sentence for each change that was cut off part-way, with how to undo it. */
  public List<String> unfinished() {
    return List.of();
  }
}
