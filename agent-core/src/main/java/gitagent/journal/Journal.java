package gitagent.journal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.contract.Plan;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.IndexEntry;
import gitagent.git.Operation;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Transition;
import gitagent.host.Cancellation;
import gitagent.journal.checkpoint.Observer;
import gitagent.journal.expiry.Expiry;
import gitagent.journal.log.Attempt;
import gitagent.journal.log.AuditLog;
import gitagent.journal.log.JournalEntry;
import gitagent.journal.log.JournalPaths;
import gitagent.journal.log.RepositoryLock;
import gitagent.journal.snapshot.EntrySummary;
import gitagent.journal.snapshot.LastRequest;
import gitagent.journal.snapshot.PartChange;
import gitagent.journal.snapshot.PartKind;
import gitagent.journal.snapshot.Snapshot;
import gitagent.journal.snapshot.SnapshotLimits;
import gitagent.journal.snapshot.SnapshotOrigin;
import gitagent.journal.snapshot.SnapshotRecorder;
import gitagent.worktree.FileState;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the guard needs of the audit log and the snapshots. */
public final class Journal {
  /** The sole right to change the repository, until it is closed. */
  public interface Lock extends AutoCloseable {
    @Override
    void close();
  }

  /** What a change did to the files and the index. */
  public record Recorded(
      Map<RepoPath, Transition<FileState>> files,
      Map<RepoPath, Transition<List<IndexEntry>>> index) {}

  private final Repo repo;
  private final JournalPaths paths;

  private Journal(Repo repo) {
    this.repo = repo;
    paths = new JournalPaths(repo.layout());
  }

  public static Journal of(Repo repo) {
    return new Journal(repo);
  }

  /** Waits for other git-agent processes and threads that are changing this repository. */
  public Lock lock() {
    try {
      return RepositoryLock.await(paths, repo.cancellation())::close;
    } catch (IOException e) {
      throw noSnapshot(e.toString());
    }
  }

  /** The size in bytes of the largest uncommitted file that a snapshot saves. */
  public long fileLimit() {
    return SnapshotLimits.of(repo).file();
  }

  /** How far the log has got. Every change writes to it as it begins and as it ends. */
  public long mark() {
    return paths.log().toFile().length();
  }

  /** Whether no git-agent has changed anything since a mark. The caller holds the lock. */
  public boolean isQuietSince(long mark) {
    return mark() == mark && !Files.exists(paths.pending());
  }

  /** Takes the snapshot and records the intent, under the lock. If it fails, nothing may run. */
  public Recording begin(Attempt attempt, Plan plan) {
    try {
      boolean looking = new Observer(repo).catchUpIfLooking();
      SnapshotRecorder recorder = SnapshotRecorder.begin(repo, attempt, plan);
      ObjectNode line = JournalEntry.line(recorder.before().origin().id(), attempt, paths);
      line.set(
          "before", EntrySummary.state(recorder.before().values(), recorder.before().operation()));
      try {
        AuditLog.append(paths.log(), line, true);
      } catch (IOException e) {
        Files.delete(paths.pending());
        throw e;
      }
      boolean typed = !attempt.request().typed().isEmpty();
      if (typed) {
        new LastRequest(paths).began(recorder.before());
      }
      return new Recording(recorder, line, looking, typed ? plan : null);
    } catch (IOException | UncheckedIOException e) {
      throw noSnapshot(e.toString());
    } catch (Failure e) {
      boolean plumbing = e.code() == ErrorCode.IO_FAILED || e.code() == ErrorCode.GIT_FAILED;
      throw plumbing ? noSnapshot(e.getMessage()) : e;
    }
  }

  /** A change whose snapshot and intent are on disk. */
  public final class Recording {
    private final SnapshotRecorder recorder;
    private final ObjectNode line;

    private final boolean looking;

    /** The plan, if a person asked for it in words. */
    private final @Nullable Plan typed;

    private Recording(
        SnapshotRecorder recorder, ObjectNode line, boolean looking, @Nullable Plan typed) {
      this.typed = typed;
      this.looking = looking;
      this.recorder = recorder;
      this.line = line;
    }

    public String id() {
      return recorder.before().origin().id();
    }

    /** Records the state after, and how the change ended. It ignores cancellation. */
    public Recorded finish(@Nullable Failure failure) {
      try {
        SnapshotRecorder.Sealed sealed =
            recorder.seal(failure == null ? Snapshot.End.OK : Snapshot.End.FAILED);
        JournalEntry.end(line, failure == null ? "ok" : "failed", failure);
        line.set(
            "after",
            EntrySummary.state(sealed.after(), repo.operation().map(Operation::id).orElse("")));
        line.set("changes", EntrySummary.changes(sealed.changes()));
        AuditLog.append(paths.log(), line, false);
        if (typed != null && failure == null) {
          new LastRequest(paths).changed(typed, recorder.before().values(), sealed.after());
        }
        Repo steady = repo.fresh(new Cancellation());
        if (looking) {
          new Observer(steady).bridge();
        }
        new Expiry(steady, Instant.now()).sweepIfDue(false);
        Recorded recorded = new Recorded(new HashMap<>(), new HashMap<>());
        for (PartChange change : sealed.changes()) {
          if (change.is(PartKind.FILE)) {
            recorded.files().put(change.path(), change.file());
          } else if (change.is(PartKind.INDEX)) {
            recorded
                .index()
                .put(
                    change.path(),
                    new Transition<>(change.reversed().entriesAfter(), change.entriesAfter()));
          }
        }
        return recorded;
      } catch (IOException e) {
        throw Failure.io("write in " + paths.home(), e);
      }
    }
  }

  /** Records a call that changed nothing: a read, a dry run, a refusal. It never fails. */
  public void note(Attempt attempt, boolean dryRun, @Nullable Failure failure) {
    ObjectNode line = JournalEntry.line(JournalEntry.newId(), attempt, paths);
    JournalEntry.end(line, JournalEntry.outcome(attempt, dryRun, failure), failure);
    try {
      AuditLog.append(paths.log(), line, false);
    } catch (IOException unwritable) {
      // A read must work on a full disk, and in a repository that is not ours to write.
    }
  }

  /** A sentence for each change that was cut off part-way, with how to undo it. */
  public List<String> unfinished() {
    if (!Files.exists(paths.pending())) {
      return List.of();
    }
    try (RepositoryLock lock = RepositoryLock.attempt(paths)) {
      // While another holds the lock, its change is running and not cut off.
      return lock == null
          ? List.of()
          : SnapshotRecorder.cutOff(paths).map(this::notice).stream().toList();
    } catch (IOException | Failure e) {
      return List.of(
          "A change may have been cut off, but its record cannot be read. " + e.getMessage());
    }
  }

  private String notice(SnapshotOrigin origin) {
    String where =
        origin.worktree().equals(paths.worktree())
            ? ""
            : "-C " + GitCommand.quote(origin.root()) + " ";
    return "Operation "
        + origin.id()
        + " ("
        + origin.tool()
        + ") was interrupted and is unfinished. `git-agent "
        + where
        + "undo "
        + origin.id()
        + "` goes back to how things were before it.";
  }

  private Failure noSnapshot(String cause) {
    return new Failure(
        ErrorCode.SNAPSHOT_FAILED,
        "Could not take a snapshot, so nothing was changed. "
            + cause.replaceFirst("^(java\\.[\\w.]+: )+", ""),
        "Check the free space and the permissions of "
            + repo.layout().agentDir()
            + ", then try again.");
  }
}
