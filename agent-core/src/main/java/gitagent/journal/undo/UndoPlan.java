package gitagent.journal.undo;

import gitagent.contract.Loss;
import gitagent.contract.Step;
import gitagent.contract.Trial;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Head;
import gitagent.git.ObjectId;
import gitagent.git.Operation;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.TreeListing;
import gitagent.journal.log.JournalPaths;
import gitagent.journal.snapshot.CrashLeftovers;
import gitagent.journal.snapshot.GitState;
import gitagent.journal.snapshot.LinkedWorktree;
import gitagent.journal.snapshot.NestedRepositories;
import gitagent.journal.snapshot.PartChange;
import gitagent.journal.snapshot.PartKey;
import gitagent.journal.snapshot.PartKind;
import gitagent.journal.snapshot.PresentValues;
import gitagent.journal.snapshot.Snapshot;
import gitagent.journal.snapshot.SnapshotLimits;
import gitagent.worktree.DirtyPaths;
import gitagent.worktree.FileState;
import gitagent.worktree.WorkTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Compares what a change left with what is there now, and finds the changes that take it back. */
final class UndoPlan {
  /** Each goes from the value now to the value before the request. */
  final Map<PartKey, PartChange> changes = new LinkedHashMap<>();

  /** What has changed since the request, with its value now. */
  final Map<PartKey, String> newer = new LinkedHashMap<>();

  /** What cannot be put back. */
  final List<String> warnings = new ArrayList<>();

  /** Whether something in {@link #newer} is there because it has been committed since. */
  boolean committedSince;

  /** Git's lock files that the request left when it was killed. */
  final List<Path> staleLocks = new ArrayList<>();

  private final Repo repo;
  private final Reversal reversal;
  private final WorkTree workTree;
  private final PresentValues now;

  UndoPlan(Repo repo, Reversal reversal) throws IOException {
    this.repo = repo;
    this.reversal = reversal;
    workTree = new WorkTree(repo.root());
    now = new PresentValues(repo, reversal.done.keySet());
    warnings.addAll(reversal.warnings);
    for (PartChange change : reversal.done.values()) {
      if (!change.from().equals(change.to()) || reversal.settled.contains(change.key())) {
        compare(change);
      }
    }
    for (Snapshot snapshot : reversal.snapshots) {
      if (snapshot.end() == Snapshot.End.CUT_OFF) {
        staleLocks.addAll(new CrashLeftovers(repo, snapshot.origin()).locks());
      }
    }
    compareBase();
    makeRoom();
    keepHeadWhole();
    leaveOtherWorktrees();
    warnings.addAll(CheckoutRestore.check(repo, changes, now));
    changes.values().forEach(this::warnIfPushed);
    String operation = repo.operation().map(Operation::id).orElse("");
    if (!operation.isEmpty()
        && !operation.equals(reversal.operation)
        && changes.keySet().stream()
            .anyMatch(key -> key.is(PartKind.HEAD) || key.is(PartKind.INDEX))) {
      throw new Failure(
          ErrorCode.OPERATION_IN_PROGRESS,
          "A " + operation + " has begun since then, and this would change what it works on.",
          operation.equals(Operation.BISECT.id())
              ? "End it with abort_operation first."
              : "Finish it with continue_operation or leave it with abort_operation first.");
    }
  }

  private void compare(PartChange change) throws IOException {
    PartKey key = change.key();
    if (key.is(PartKind.FILE) && change.file().from().is(FileState.Kind.UNSAVED)) {
      warnings.add(key.words() + " could not be saved, so it is not restored.");
      return;
    } else if (key.is(PartKind.FILE) && cannotBeSaved(key.path())) {
      warnings.add(key.words() + " is left as it is, since what it holds now could not be saved.");
      return;
    }
    PartChange back = new PartChange(key, now.of(key), change.from());
    if (!back.from().equals(back.to())) {
      changes.put(key, back);
      boolean wasLeftOut =
          key.is(PartKind.FILE)
              && change.file().to().is(FileState.Kind.UNSAVED)
              && back.from().isEmpty();
      boolean differs =
          (!back.from().equals(change.to()) && !wasLeftOut) || reversal.doubtful.contains(key);
      if (differs
          && !reversal.settled.contains(key)
          && !key.isIncidental()
          && !back.isDirectory()) {
        newer.put(key, back.from());
      }
    }
  }

  /** A committed file needs no saving, however large it is. */
  private boolean cannotBeSaved(RepoPath path) throws IOException {
    BasicFileAttributes stat = workTree.stat(path);
    return stat != null
        && !workTree.canSave(path, stat, SnapshotLimits.of(repo).file())
        && (DirtyPaths.of(repo).edited().contains(path)
            || TreeListing.blobs(repo, repo.status().head(), Set.of(path)).isEmpty());
  }

  /**
   * An edit means something only against the commit that it was made on. If the path has been
   * committed since, putting its old value back would be a new edit that reverses that commit.
   */
  private void compareBase() {
    Head then = reversal.head;
    Head head = now.head();
    List<PartChange> paths =
        changes.values().stream().filter(c -> c.key().isPath() && !c.isDirectory()).toList();
    if (then == null
        || paths.isEmpty()
        || changes.containsKey(PartKey.HEAD)
        || reversal.done.containsKey(PartKey.HEAD)) {
      return;
    }
    if (!Objects.equals(then.ref(), head.ref())) {
      warnings.add(
          "That ran on "
              + GitState.words(then)
              + ". You are now on "
              + GitState.words(head)
              + ", so the files change there.");
    }
    ObjectId old = then.commit();
    if (head.commit() != null
        && !head.commit().equals(old)
        && (old == null || repo.resolve(old.hex()).isPresent())) {
      Set<RepoPath> committed =
          TreeListing.between(repo, old == null ? null : old.hex(), head.commit().hex()).keySet();
      for (PartChange change : paths) {
        if (committed.contains(change.path())) {
          newer.put(change.key(), change.from());
          committedSince = true;
        }
      }
    }
  }

  /** A file may have come where a directory must be, or the other way round. */
  private void makeRoom() throws IOException {
    for (PartChange change : List.copyOf(changes.values())) {
      if (!change.is(PartKind.FILE) || change.to().isEmpty()) {
        continue;
      }
      for (RepoPath parent : change.path().parents()) {
        if (!workTree.isDirectory(parent)) {
          force(
              PartKey.of(PartKind.FILE, parent),
              new FileState(FileState.Kind.DIRECTORY, "", "").stored());
        }
      }
      if (change.file().to().isLeaf() && workTree.isDirectory(change.path())) {
        List<RepoPath> inside = new ArrayList<>();
        List<RepoPath> nested = new ArrayList<>();
        workTree.walk(change.path(), inside, nested);
        if (!nested.isEmpty()) {
          throw NestedRepositories.inTheWay(nested);
        }
        for (RepoPath path : inside) {
          if (cannotBeSaved(path)) {
            throw new Failure(
                ErrorCode.TOO_LARGE,
                path + " is in the way, and cannot be saved.",
                "Move it somewhere else first.");
          }
          force(PartKey.of(PartKind.FILE, path), "");
        }
      }
    }
  }

  /** Changes something that the request did not, because the rest cannot go back without it. */
  private void force(PartKey key, String to) throws IOException {
    if (!changes.containsKey(key)) {
      PartChange change = new PartChange(key, now.of(key), to);
      changes.put(key, change);
      if (!change.isDirectory()) {
        newer.put(key, change.from());
      }
    }
  }

  /** The files that come back belong to one commit, so HEAD must end up at that commit. */
  private void keepHeadWhole() throws IOException {
    PartChange move = changes.get(PartKey.HEAD);
    Head head = move == null ? now.head() : GitState.head(move.to());
    if (head.ref() == null) {
      return;
    }
    String commit = Objects.toString(head.commit(), "");
    PartKey branch = new PartKey(PartKind.REF, head.ref());
    PartChange reset = changes.get(branch);
    String tip = reset == null ? now.of(branch) : reset.to();
    if (tip.equals(commit)) {
      return;
    }
    if (move == null) {
      // The branch was checked out afterwards. Detaching leaves the files as they are.
      force(PartKey.HEAD, GitState.value(new Head(null, head.commit())));
    } else if (tip.isEmpty()) {
      force(branch, commit);
    } else {
      newer.put(branch, now.of(branch));
    }
  }

  /** The step that makes the changes. */
  Step step(String words, JournalPaths journal, List<Loss> losses) {
    List<PartChange> all = List.copyOf(changes.values());
    return Step.of(words, new Restore(journal, reversal.ids, all, reversal.stashOrder, staleLocks))
        .tried(
            Trial.DESCRIBED.with(
                all.stream().filter(c -> c.is(PartKind.FILE)).map(PartChange::path).toList()))
        .losing(losses)
        .showing(
            List.of(
                reversal.ids
                    + " "
                    + all.stream().map(c -> c.name() + c.from() + c.to()).toList().hashCode()))
        .explained(
            lines().isEmpty() ? "Nothing here needs to change." : String.join("\n", lines()));
  }

  /** What it changes, in words. */
  List<String> lines() {
    List<String> lines = UndoPreview.of(List.copyOf(changes.values()));
    staleLocks.forEach(lock -> lines.add("remove " + lock + ", which the interrupted git left"));
    return lines;
  }

  private void warnIfPushed(PartChange change) {
    boolean moves = !change.from().isEmpty() && !change.to().isEmpty();
    if (moves && change.is(PartKind.REF) && change.name().startsWith("refs/heads/")) {
      GitCommand holder =
          GitCommand.of(
              "for-each-ref",
              "--count=1",
              "--format=%(refname:short)",
              "--contains",
              change.from(),
              "refs/remotes");
      String remote = repo.attempt(holder).out().strip();
      if (!remote.isEmpty() && !repo.isAncestor(change.from(), change.to())) {
        warnings.add(
            Commit.abbreviate(change.from()) + " stays on " + remote + ": undo changes no remote.");
      }
    }
  }

  private void leaveOtherWorktrees() {
    if (!Files.isDirectory(repo.layout().commonDir().resolve("worktrees"))) {
      return;
    }
    PartChange move = changes.get(PartKey.HEAD);
    String target = move == null ? null : GitState.head(move.to()).ref();
    String own = now.head().ref();
    for (LinkedWorktree.Listed worktree : LinkedWorktree.all(repo)) {
      Path where = worktree.root();
      if (!changes.containsKey(LinkedWorktree.key(where))) {
        PartKey branch = new PartKey(PartKind.REF, worktree.branch());
        if (branch.name().equals(own)) {
          continue;
        }
        if (branch.name().equals(target)) {
          throw new Failure(
              ErrorCode.CHANGED_SINCE,
              "The " + branch.words() + " is now checked out in " + where + ".",
              "Switch that worktree to another branch first.");
        }
        if (changes.remove(branch) != null) {
          newer.remove(branch);
          String section = "branch." + branch.name().replaceFirst("^refs/heads/", "") + ".";
          changes
              .keySet()
              .removeIf(key -> key.is(PartKind.CONFIG) && key.name().startsWith(section));
          warnings.add(
              "The "
                  + branch.words()
                  + " stays as it is, since the worktree "
                  + where
                  + " has it checked out.");
        }
      }
    }
  }
}
