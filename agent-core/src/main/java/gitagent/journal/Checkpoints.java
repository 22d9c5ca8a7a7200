package gitagent.journal;

import gitagent.contract.Caller;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.journal.checkpoint.Holdings;
import gitagent.journal.checkpoint.Observer;
import gitagent.journal.checkpoint.SeenFiles;
import gitagent.journal.expiry.Expiry;
import gitagent.journal.log.JournalEntry;
import gitagent.journal.log.JournalPaths;
import gitagent.journal.log.RepositoryLock;
import gitagent.journal.snapshot.Snapshot;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Saves the whole state of a worktree. It changes nothing of the user's. */
public final class Checkpoints {
  /** Something done under the lock, which gives the snapshots that it wrote. */
  interface Looking {
    List<Snapshot> with(Observer observer) throws IOException;
  }

  private static final Duration PATIENCE = Duration.ofMinutes(10);

  private final Repo repo;
  private final Duration patience;
  private final JournalPaths journal;

  Checkpoints(Repo repo, Duration patience) {
    this.repo = repo;
    this.patience = patience;
    journal = new JournalPaths(repo.layout());
  }

  public static Checkpoints of(Repo repo) {
    return new Checkpoints(repo, PATIENCE);
  }

  /** Saves what has changed outside git-agent since the last look. */
  public void catchUp() {
    withLock(observer -> observer.catchUp().stream().toList());
  }

  /** The same if this worktree has checkpoints, for a reader that can do without. */
  public void catchUpIfLooking() {
    try {
      if (new Observer(repo).hasLooked()) {
        new Checkpoints(repo, Duration.ofSeconds(2)).catchUp();
      }
    } catch (Failure failed) {
      repo.cancellation().check();
    }
  }

  /**
   * Marks the present state, and gives the id of the mark.
   *
   * @param name empty for none
   */
  public String take(Caller caller, String name) {
    return withLock(
            observer ->
                List.of(
                    observer.checkpoint(
                        JournalEntry.brief(caller.actor()),
                        caller.via(),
                        JournalEntry.brief(name))))
        .get(0)
        .id();
  }

  /** What the newest checkpoint holds and leaves out. */
  public Holdings holdings() {
    try {
      return Holdings.of(repo);
    } catch (IOException e) {
      throw Failure.io("read the checkpoints", e);
    }
  }

  /** Differs after any look, by any process, that found a file or folder changed. */
  long version() {
    return SeenFiles.file(journal.seen()).toFile().lastModified();
  }

  List<Snapshot> withLock(Looking looking) {
    try (RepositoryLock unused = RepositoryLock.await(journal, repo.cancellation(), patience)) {
      List<Snapshot> written = looking.with(new Observer(repo));
      if (!written.isEmpty()) {
        sweep();
      }
      return written;
    } catch (IOException e) {
      throw Failure.io("save a checkpoint in " + journal.home(), e);
    }
  }

  /** A checkpoint that is saved must be reported, even if older ones cannot be removed. */
  private void sweep() {
    try {
      new Expiry(repo.fresh(), Instant.now()).sweepIfDue(true);
    } catch (IOException e) {
      repo.environment().trace().failed(Failure.io("remove old checkpoints", e));
    } catch (Failure failure) {
      repo.environment().trace().failed(failure);
    }
  }
}
