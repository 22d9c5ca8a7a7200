package gitagent.journal.checkpoint;

import gitagent.contract.Caller;
import gitagent.error.Failure;
import gitagent.git.Reflog;
import gitagent.git.Repo;
import gitagent.journal.log.JournalEntry;
import gitagent.journal.log.JournalPaths;
import gitagent.journal.snapshot.PartKind;
import gitagent.journal.snapshot.Snapshot;
import gitagent.journal.snapshot.SnapshotFiles;
import gitagent.journal.snapshot.SnapshotKind;
import gitagent.journal.snapshot.SnapshotOrigin;
import gitagent.journal.snapshot.SnapshotRecorder;
import gitagent.worktree.FileState;
import gitagent.worktree.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Takes looks, and decides under whose name each difference is recorded. Its caller holds the lock.
 */
public final class Observer {
  /** The actor of a change whose author is not known. */
  static final String OUTSIDE = "outside";

  private static final Pattern PUSH = Pattern.compile("\\bpush\\b");

  private final Repo repo;
  private final JournalPaths journal;

  public Observer(Repo repo) {
    this.repo = repo;
    journal = new JournalPaths(repo.layout());
  }

  /** Whether this worktree has been looked at. From then on, every request is framed by looks. */
  public boolean hasLooked() {
    return Files.exists(SeenGitState.file(journal.seen()));
  }

  /** Records what has changed outside. It is put down to a command that began and did not end. */
  public Optional<Snapshot> catchUp() throws IOException {
    return look(
        look -> {
          Optional<RunningCommands.Running> command = new RunningCommands(journal).takeLatest();
          return command.isPresent()
              ? SnapshotOrigin.seen(
                  SnapshotKind.UNENDED, command.get().agent(), command.get().text(), journal)
              : outside(SnapshotKind.OUTSIDE, look);
        });
  }

  /**
   * Catches up if this worktree has checkpoints, and says whether it did. A failure is let pass,
   * since a request has a snapshot of its own and the next look makes up for this one.
   */
  public boolean catchUpIfLooking() {
    try {
      if (hasLooked()) {
        catchUp();
        return true;
      }
    } catch (IOException | Failure failed) {
      repo.cancellation().check();
    }
    return false;
  }

  /** Records what has changed outside, for a watcher, which also looks while a command runs. */
  public Optional<Snapshot> notice(SnapshotKind kind) throws IOException {
    return look(look -> outside(kind, look));
  }

  /** Needs no checkpoint in this worktree. */
  public void noticeRemovedWorktrees() throws IOException {
    RemovedWorktrees.record(repo);
  }

  /** Passes over what a request has changed, since its own snapshot tells that. */
  public void bridge() throws IOException {
    look(look -> outside(SnapshotKind.BRIDGE));
  }

  /** Marks the present state. With no name and nothing new, it gives the last such mark. */
  public Snapshot checkpoint(String actor, Caller.Via via, String name) throws IOException {
    catchUp();
    Optional<Snapshot> same =
        new SnapshotFiles(journal)
            .hereNewestFirst()
            .filter(snapshot -> snapshot.kind().isLink())
            .findFirst()
            .filter(
                last ->
                    last.is(SnapshotKind.CHECKPOINT)
                        && (name.isEmpty() || name.equals(last.origin().request())));
    if (same.isPresent()) {
      return same.get();
    }
    SeenGitState state = SeenGitState.read(journal.seen());
    return SeenEntries.addCheckpoint(
        repo, SnapshotOrigin.seen(SnapshotKind.CHECKPOINT, actor, name, journal), via, state);
  }

  /** Records the end of a command, and gives the snapshots of all that it changed, newest first. */
  public List<Snapshot> ended(RunningCommands.Running command) throws IOException {
    SnapshotOrigin origin =
        SnapshotOrigin.seen(SnapshotKind.COMMAND, command.agent(), command.text(), journal);
    List<Snapshot> earlier = claimFor(origin, command.began());
    List<Snapshot> removed = RemovedWorktrees.record(repo);
    Optional<Snapshot> last =
        look(
            look ->
                origin.staying(
                    PUSH.matcher(command.text()).find()
                        ? look.movedOnRemotes().stream().map("the push to "::concat).toList()
                        : List.of()));
    return Stream.of(removed.stream(), last.stream(), earlier.stream())
        .flatMap(some -> some)
        .toList();
  }

  /**
   * Other looks may have seen part of a command's work while it ran. Those that nothing else comes
   * between are undone together with its end.
   */
  private List<Snapshot> claimFor(SnapshotOrigin command, Instant began) throws IOException {
    List<Snapshot> claimed = new ArrayList<>();
    if (journal.snapshots().toFile().lastModified() < began.minusSeconds(2).toEpochMilli()) {
      return claimed;
    }
    boolean adjacent = true;
    for (Snapshot part :
        new SnapshotFiles(journal)
            .hereNewestFirst()
            .takeWhile(s -> s.origin().time().truncatedTo(ChronoUnit.MILLIS).isAfter(began))
            .toList()) {
      boolean own =
          part.kind().isUnclaimed()
              && (!part.is(SnapshotKind.UNENDED)
                  || part.origin().request().equals(command.request()));
      adjacent &= own || part.is(SnapshotKind.CHECKPOINT);
      if (own) {
        claimed.add(
            part.from(
                part.origin()
                    .claimedBy(
                        command, adjacent ? command.requestId() : part.origin().requestId())));
        SeenEntries.write(journal, claimed.get(claimed.size() - 1), part.body());
      }
    }
    return claimed;
  }

  private interface Naming {
    SnapshotOrigin of(Look look) throws IOException;
  }

  private Optional<Snapshot> look(Naming naming) throws IOException {
    boolean afterCrash = SnapshotRecorder.recover(repo);
    try {
      RemovedWorktrees.record(repo);
      Look look = Look.ifChanged(repo.fresh()).orElse(null);
      if (look == null) {
        return Optional.empty();
      }
      Snapshot recorded = null;
      if (look.isFirst) {
        look.record(outside(SnapshotKind.START));
      } else if (!look.changes.isEmpty() || !look.movedOnRemotes().isEmpty()) {
        boolean counts =
            look.changes.stream()
                .anyMatch(
                    change ->
                        change.counts()
                            && !(change.is(PartKind.FILE)
                                && change.file().to().is(FileState.Kind.UNSAVED)));
        SnapshotOrigin origin = afterCrash ? outside(SnapshotKind.BRIDGE) : naming.of(look);
        if (counts || !origin.stays().isEmpty()) {
          recorded = look.record(origin);
        } else if (!look.changes.isEmpty()) {
          look.record(outside(SnapshotKind.BRIDGE));
        }
      }
      look.remember();
      return Optional.ofNullable(recorded).filter(snapshot -> snapshot.kind().isListed());
    } finally {
      // A copy that filled the disk must not keep it full.
      PrivateFiles.erase(journal.scratch());
    }
  }

  /** If HEAD has moved, git's reflog says what moved it last. */
  private SnapshotOrigin outside(SnapshotKind kind, Look look) {
    String words =
        look.changes.stream().anyMatch(change -> change.is(PartKind.HEAD))
            ? Reflog.newest(repo, "HEAD", 1).stream()
                .map(move -> JournalEntry.brief("git " + move.reason()))
                .collect(Collectors.joining())
            : "";
    return SnapshotOrigin.seen(kind, OUTSIDE, words, journal);
  }

  private SnapshotOrigin outside(SnapshotKind kind) {
    return SnapshotOrigin.seen(kind, OUTSIDE, "", journal);
  }
}
