package gitagent.journal;

import gitagent.error.Failure;
import gitagent.git.Operation;
import gitagent.git.Repo;
import gitagent.host.Cancellation;
import gitagent.tool.Plan;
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

/** Takes a snapshot around a change. Its caller holds the lock. */
final class Recorder {
  /** A change that has been recorded to its end, and the state that it left. */
  record Sealed(List<Change> changes, Map<Key, String> after) {}

  private final Repo repo;
  private final Vault vault;
  private final Contents contents;
  private final Before before;

  private Recorder(Repo repo, Contents contents, Before before) {
    this.repo = repo;
    this.contents = contents;
    this.before = before;
    vault = new Vault(repo.layout());
  }

  /** Saves what the plan could change. Once this returns, a crash loses nothing. */
  static Recorder begin(Repo repo, Attempt attempt, Plan plan) throws IOException {
    Vault vault = new Vault(repo.layout());
    recover(repo);
    Disk.erase(vault.scratch());
    Contents contents = new Contents(repo);
    try {
      Before before = Before.take(repo, Label.of(attempt, plan, vault), plan, contents);
      contents.publish();
      before.write(vault);
      return new Recorder(repo, contents, before);
    } finally {
      // A copy that filled the disk must not keep it full.
      Disk.erase(vault.scratch());
    }
  }

  /** The change that began and never recorded its end, if there is one. */
  static Optional<Label> cutOff(Vault vault) throws IOException {
    if (!Files.exists(vault.pending())) {
      return Optional.empty();
    }
    Label label = Label.parse(Rows.header(vault.pending()));
    boolean ended =
        Snapshot.newest(vault)
            .filter(last -> last.id().equals(label.id()) && last.end() != Snapshot.End.CUT_OFF)
            .isPresent();
    return ended ? Optional.empty() : Optional.of(label);
  }

  /** Ends the record of a change that was cut off, so that it can be undone like any other. */
  static void recover(Repo repo) throws IOException {
    Vault vault = new Vault(repo.layout());
    if (!Files.exists(vault.pending())) {
      return;
    }
    Before before = Before.read(vault);
    if (Snapshot.newest(vault).filter(last -> last.id().equals(before.label().id())).isPresent()) {
      return;
    }
    Optional<Repo> where = worktree(repo, before.label());
    if (where.isPresent()) {
      new Wreckage(where.get(), before.label()).settle();
      new Recorder(where.get(), new Contents(repo), before).seal(Snapshot.End.CUT_OFF);
    } else {
      // The worktree is gone, but the saved files can still be copied out.
      new Snapshot(Snapshot.nextFile(vault), before.label(), Snapshot.End.CUT_OFF, false, true, "")
          .write(vault, before, List.of());
    }
  }

  private static Optional<Repo> worktree(Repo repo, Label label) {
    if (new Vault(repo.layout()).worktree().equals(label.worktree())) {
      return Optional.of(repo);
    }
    try {
      return Optional.of(Repo.open(repo.environment().in(Path.of(label.root()))))
          .filter(
              other ->
                  other
                      .layout()
                      .gitDir()
                      .equals(repo.layout().commonDir().resolve(label.worktree())));
    } catch (Failure gone) {
      return Optional.empty();
    }
  }

  Before before() {
    return before;
  }

  /** Records what differs now, and keeps the objects that only the old state reached. */
  Sealed seal(Snapshot.End end) throws IOException {
    Repo now = repo.fresh(new Cancellation());
    Map<Key, String> after = GitParts.read(now, contents, false);
    List<Change> index = indexChanges(now);
    List<Change> changes = gitChanges(after);
    changes.addAll(index);
    changes.addAll(
        new FileChanges(now, before, contents, Limits.of(repo).file())
            .find(index, end == Snapshot.End.CUT_OFF));
    long packed = Keepsakes.pack(now, before, changes, after, contents);
    long added = contents.publish();
    boolean holdsWork = packed > 0 || changes.stream().anyMatch(this::dropsSavedBytes);
    Snapshot snapshot =
        new Snapshot(
            Snapshot.nextFile(vault),
            before.label(),
            end,
            changes.stream().anyMatch(change -> !change.key().isIncidental()),
            holdsWork,
            now.operation().map(Operation::id).orElse(""));
    snapshot.write(vault, before, changes);
    if (end != Snapshot.End.CUT_OFF) {
      Files.delete(vault.pending());
      tidy(now);
    }
    Expiry.after(vault, Limits.of(repo), added + packed + Files.size(snapshot.file()));
    return new Sealed(changes, after);
  }

  private boolean dropsSavedBytes(Change change) {
    return (change.is(Part.FILE) || change.is(Part.STATE))
        && Node.parse(change.from()).is(Node.Kind.FILE)
        && contents.has(Node.parse(change.from()).content());
  }

  private List<Change> gitChanges(Map<Key, String> after) {
    Set<Key> keys = new LinkedHashSet<>(before.values().keySet());
    keys.addAll(after.keySet());
    List<Change> changes = new ArrayList<>();
    for (Key key : keys) {
      String from = before.values().getOrDefault(key, "");
      String to = after.getOrDefault(key, "");
      if (!key.is(Part.FILE) && !from.equals(to)) {
        changes.add(new Change(key, from, to));
      }
    }
    // What a fetch or a push learnt stays true. These refs go back only with their remote.
    if (changes.stream().noneMatch(c -> c.is(Part.CONFIG) && c.name().startsWith("remote."))) {
      changes.removeIf(change -> change.is(Part.REF) && change.key().isIncidental());
    }
    return changes;
  }

  private List<Change> indexChanges(Repo now) throws IOException {
    Path old = vault.listings().resolve(before.listing());
    Path listing = Index.listing(now);
    if (listing.equals(old)) {
      return List.of();
    }
    Set<String> intended = Index.intended(now, Dirt.of(now), contents);
    try (InputStream from = Files.newInputStream(old);
        InputStream to = Files.newInputStream(listing)) {
      return new Index(from, before.marked(Before.Mark.INTENDED))
          .changesTo(new Index(to, intended));
    }
  }

  private void tidy(Repo now) throws IOException {
    Path current = Index.listing(now);
    for (Path listing : Disk.list(vault.listings())) {
      if (!listing.equals(current)) {
        Files.delete(listing);
      }
    }
    Disk.erase(vault.scratch());
  }
}
