package gitagent.journal.snapshot;

import gitagent.contract.Plan;
import gitagent.error.Failure;
import gitagent.git.IndexEntry;
import gitagent.git.IndexListing;
import gitagent.git.Operation;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Scratch;
import gitagent.host.Cancellation;
import gitagent.journal.log.Attempt;
import gitagent.journal.log.JournalPaths;
import gitagent.worktree.DirtyPaths;
import gitagent.worktree.PrivateFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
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
      contents.publish();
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
    SnapshotOrigin origin = SnapshotOrigin.parse(RowFile.header(journal.pending()));
    boolean ended =
        Snapshot.newest(journal)
            .filter(last -> last.id().equals(origin.id()) && last.end() != Snapshot.End.CUT_OFF)
            .isPresent();
    return ended ? Optional.empty() : Optional.of(origin);
  }

  /** Ends the record of a change that was cut off, so that it can be undone like any other. */
  public static void recover(Repo repo) throws IOException {
    JournalPaths journal = new JournalPaths(repo.layout());
    if (!Files.exists(journal.pending())) {
      return;
    }
    StateBefore before = StateBefore.read(journal);
    if (Snapshot.newest(journal)
        .filter(last -> last.id().equals(before.origin().id()))
        .isPresent()) {
      return;
    }
    Optional<Repo> where = worktree(repo, before.origin());
    if (where.isPresent()) {
      new CrashLeftovers(where.get(), before.origin()).settle();
      new SnapshotRecorder(where.get(), new ContentStore(repo), before).seal(Snapshot.End.CUT_OFF);
    } else {
      // The worktree is gone, but the saved files can still be copied out.
      new Snapshot(
              Snapshot.nextFile(journal), before.origin(), Snapshot.End.CUT_OFF, false, true, "")
          .write(journal, before, List.of());
    }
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
    List<PartChange> index = indexChanges(now);
    List<PartChange> changes = gitChanges(after);
    changes.addAll(index);
    changes.addAll(
        new FileChanges(now, before, contents, SnapshotLimits.of(repo).file())
            .find(index, end == Snapshot.End.CUT_OFF));
    long packed = UnreachableObjects.pack(now, before, changes, after, contents);
    long added = contents.publish();
    boolean holdsWork = packed > 0 || changes.stream().anyMatch(this::dropsSavedBytes);
    Snapshot snapshot =
        new Snapshot(
            Snapshot.nextFile(journal),
            before.origin(),
            end,
            changes.stream()
                .anyMatch(change -> change.is(PartKind.REF) || !change.key().isIncidental()),
            holdsWork,
            now.operation().map(Operation::id).orElse(""));
    snapshot.write(journal, before, changes);
    if (end != Snapshot.End.CUT_OFF) {
      Files.delete(journal.pending());
      tidy(now);
    }
    Expiry.after(journal, SnapshotLimits.of(repo), added + packed + Files.size(snapshot.file()));
    return new Sealed(changes, after);
  }

  private boolean dropsSavedBytes(PartChange change) {
    return (change.is(PartKind.FILE) || change.is(PartKind.STATE))
        && contents.has(change.file().from());
  }

  private List<PartChange> gitChanges(Map<PartKey, String> after) {
    Set<PartKey> keys = new LinkedHashSet<>(before.values().keySet());
    keys.addAll(after.keySet());
    List<PartChange> changes = new ArrayList<>();
    for (PartKey key : keys) {
      String from = before.values().getOrDefault(key, "");
      String to = after.getOrDefault(key, "");
      if (!key.is(PartKind.FILE) && !from.equals(to)) {
        changes.add(new PartChange(key, from, to));
      }
    }
    // What a fetch or a push learnt stays true. These refs go back only with their remote, or if
    // the user had them deleted.
    if (changes.stream().noneMatch(c -> c.is(PartKind.CONFIG) && c.name().startsWith("remote."))) {
      changes.removeIf(
          change ->
              change.is(PartKind.REF)
                  && change.key().isIncidental()
                  && !(change.to().isEmpty() && before.origin().stays().isEmpty()));
    }
    return changes;
  }

  private List<PartChange> indexChanges(Repo now) throws IOException {
    Path old = journal.listings().resolve(before.listing());
    Path listing = StoredListings.current(now);
    if (listing.equals(old)) {
      return List.of();
    }
    Set<RepoPath> intended = DirtyPaths.of(now).intended();
    try (InputStream from = Files.newInputStream(old);
        InputStream to = Files.newInputStream(listing)) {
      List<PartChange> changes = new ArrayList<>();
      new IndexListing(from, before.marked(StateBefore.Mark.INTENDED))
          .changesTo(new IndexListing(to, intended))
          .forEach(
              (path, entries) ->
                  changes.add(
                      new PartChange(
                          PartKey.of(PartKind.INDEX, path),
                          lines(entries.from()),
                          lines(entries.to()))));
      return changes;
    }
  }

  private static String lines(List<IndexEntry> entries) {
    return entries.stream().map(IndexEntry::line).collect(Collectors.joining("\n"));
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
