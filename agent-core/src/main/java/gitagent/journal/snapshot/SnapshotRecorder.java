package gitagent.journal.snapshot;

import gitagent.contract.Plan;
import gitagent.error.Failure;
import gitagent.git.Operation;
import gitagent.git.Reflog;
import gitagent.git.Repo;
import gitagent.git.Scratch;
import gitagent.git.Transition;
import gitagent.host.Cancellation;
import gitagent.journal.log.Attempt;
import gitagent.journal.log.JournalPaths;
import gitagent.worktree.DirtyPaths;
import gitagent.worktree.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Takes a snapshot around a change. Its caller holds the lock. */
public final class SnapshotRecorder {
  /** A change that has been recorded to its end, and the state that it left. */
  public record Sealed(List<PartChange> changes, Map<PartKey, String> after) {}

  private final Repo repo;
  private final JournalPaths journal;
  private final ContentStore contents;
  private final StateBefore before;

  private SnapshotRecorder(Repo repo, ContentStore contents, StateBefore before) {
    this.repo = repo;
    this.contents = contents;
    this.before = before;
    journal = new JournalPaths(repo.layout());
  }

  /** Saves what the plan could change. Once this returns, a crash loses nothing. */
  public static SnapshotRecorder begin(Repo repo, Attempt attempt, Plan plan) throws IOException {
    JournalPaths journal = new JournalPaths(repo.layout());
    recover(repo);
    PrivateFiles.erase(journal.scratch());
    Scratch.sweep(repo.layout());
    ContentStore contents = new ContentStore(repo);
    try {
      StateBefore before =
          StateBefore.take(repo, SnapshotOrigin.of(attempt, plan, journal), plan, contents);
      RunningTotal.add(journal, contents.publish());
      before.write(journal);
      return new SnapshotRecorder(repo, contents, before);
    } finally {
      // A copy that filled the disk must not keep it full.
      PrivateFiles.erase(journal.scratch());
    }
  }

  /** The change that began and never recorded its end, if there is one. */
  public static Optional<SnapshotOrigin> cutOff(JournalPaths journal) throws IOException {
    if (!Files.exists(journal.pending())) {
      return Optional.empty();
    }
    SnapshotOrigin origin = RowFile.header(journal.pending(), SnapshotOrigin::parse);
    boolean ended =
        ending(journal, origin).filter(last -> last.end() != Snapshot.End.CUT_OFF).isPresent();
    return ended ? Optional.empty() : Optional.of(origin);
  }

  /** Looks may have followed it, but no other request can have. */
  private static Optional<Snapshot> ending(JournalPaths journal, SnapshotOrigin pending) {
    return new SnapshotFiles(journal)
        .newestFirst()
        .filter(snapshot -> snapshot.is(SnapshotKind.REQUEST))
        .findFirst()
        .filter(last -> last.id().equals(pending.id()));
  }

  /**
   * Ends the record of a change that was cut off, so that it can be undone like any other.
   *
   * @return whether there was one
   */
  public static boolean recover(Repo repo) throws IOException {
    JournalPaths journal = new JournalPaths(repo.layout());
    if (!Files.exists(journal.pending())
        || ending(journal, RowFile.header(journal.pending(), SnapshotOrigin::parse)).isPresent()) {
      return false;
    }
    StateBefore before = StateBefore.read(journal.pending());
    Optional<Repo> where = worktree(repo, before.origin());
    if (where.isPresent()) {
      new CrashLeftovers(where.get(), before.origin()).settle();
      new SnapshotRecorder(where.get(), new ContentStore(repo), before).seal(Snapshot.End.CUT_OFF);
    } else {
      // The worktree is gone, but the saved files can still be copied out.
      new Snapshot(
              new SnapshotFiles(journal).next(),
              before.origin(),
              Snapshot.End.CUT_OFF,
              false,
              true,
              new Transition<>("", ""),
              List.of(),
              -1)
          .write(journal, SnapshotBody.of(List.of(), before.values(), Map.of()));
    }
    return true;
  }

  private static Optional<Repo> worktree(Repo repo, SnapshotOrigin origin) {
    if (new JournalPaths(repo.layout()).worktree().equals(origin.worktree())) {
      return Optional.of(repo);
    }
    try {
      return Optional.of(Repo.open(repo.environment().in(Path.of(origin.root()))))
          .filter(
              other ->
                  other
                      .layout()
                      .gitDir()
                      .equals(repo.layout().commonDir().resolve(origin.worktree())));
    } catch (Failure gone) {
      return Optional.empty();
    }
  }

  public StateBefore before() {
    return before;
  }

  /** Records what differs now, and keeps the objects that only the old state reached. */
  public Sealed seal(Snapshot.End end) throws IOException {
    Repo now = repo.fresh(new Cancellation());
    Map<PartKey, String> after = GitState.read(now, contents, false);
    for (PartKey key : before.values().keySet()) {
      if (key.isCheckout()) {
        after.put(key, CheckoutAction.valueAfter(now, key, contents));
      }
    }
    List<PartChange> index = indexChanges(now);
    List<PartChange> changes =
        GitState.changes(before.values(), after, !before.origin().stays().isEmpty());
    changes.addAll(index);
    changes.addAll(new FileChanges(now, before, contents).find(index));
    long packed = UnreachableObjects.pack(now, before, changes, after, contents);
    long added = contents.publish();
    boolean holdsWork = packed > 0 || changes.stream().anyMatch(this::dropsSavedBytes);
    Snapshot snapshot =
        new Snapshot(
            new SnapshotFiles(journal).next(),
            before.origin(),
            end,
            changes.stream().anyMatch(PartChange::counts),
            holdsWork,
            new Transition<>(before.operation(), now.operation().map(Operation::id).orElse("")),
            List.of(),
            end == Snapshot.End.CUT_OFF ? -1 : Reflog.length(now));
    Map<SnapshotBody.Note, Set<PartKey>> notes = new HashMap<>();
    notes.put(SnapshotBody.Note.EDITED, marked(StateBefore.Mark.EDITED));
    if (snapshot.beginsOperation()) {
      notes.put(SnapshotBody.Note.UNTRACKED, marked(StateBefore.Mark.UNTRACKED));
    }
    if (end == Snapshot.End.CUT_OFF) {
      notes.putAll(CutOffChanges.sort(now, before, changes, GitState.head(after)));
    }
    snapshot.write(journal, SnapshotBody.of(changes, before.values(), notes));
    if (end != Snapshot.End.CUT_OFF) {
      Files.delete(journal.pending());
      tidy(now);
    }
    RunningTotal.add(journal, added + packed + Files.size(snapshot.file()));
    return new Sealed(changes, after);
  }

  private Set<PartKey> marked(StateBefore.Mark mark) {
    return before.marked(mark).stream()
        .map(path -> PartKey.of(PartKind.FILE, path))
        .collect(Collectors.toSet());
  }

  private boolean dropsSavedBytes(PartChange change) {
    return change.is(PartKind.WORKTREE)
        ? !change.from().isEmpty()
        : (change.is(PartKind.FILE) || change.is(PartKind.STATE))
            && contents.has(change.file().from());
  }

  private List<PartChange> indexChanges(Repo now) throws IOException {
    Transition<Path> listings =
        new Transition<>(journal.listings().resolve(before.listing()), StoredListings.current(now));
    return listings.changes()
        ? StoredListings.changes(
            listings,
            new Transition<>(
                before.marked(StateBefore.Mark.INTENDED), DirtyPaths.of(now).intended()))
        : List.of();
  }

  private void tidy(Repo now) throws IOException {
    Path current = StoredListings.current(now);
    for (Path listing : PrivateFiles.list(journal.listings())) {
      if (!listing.equals(current)) {
        Files.delete(listing);
      }
    }
    PrivateFiles.erase(journal.scratch());
  }
}
