package gitagent.journal.undo;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Head;
import gitagent.git.IndexListing;
import gitagent.git.Layout;
import gitagent.git.Operation;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.journal.snapshot.ContentStore;
import gitagent.journal.snapshot.CrashLeftovers;
import gitagent.journal.snapshot.GitState;
import gitagent.journal.snapshot.NestedRepositories;
import gitagent.journal.snapshot.PartChange;
import gitagent.journal.snapshot.PartKey;
import gitagent.journal.snapshot.PartKind;
import gitagent.journal.snapshot.Snapshot;
import gitagent.worktree.DirtyPaths;
import gitagent.worktree.FileState;
import gitagent.worktree.WorkTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Compares what a request left with what is there now, and finds the changes that take it back. */
final class UndoPlan {
  /** Each goes from the value now to the value before the request. */
  final Map<PartKey, PartChange> changes = new LinkedHashMap<>();

  /** What has changed since the request, with its value now. */
  final Map<PartKey, String> newer = new LinkedHashMap<>();

  /** What cannot be put back. */
  final List<String> warnings = new ArrayList<>();

  /** The stashes before the request, newest first. */
  final List<String> stashOrder = new ArrayList<>();

  /** Git's lock files that the request left when it was killed. */
  final List<Path> staleLocks = new ArrayList<>();

  private final Repo repo;
  private final ContentStore contents;
  private final WorkTree workTree;
  private final Map<PartKey, String> now;
  private final Map<PartKey, PartChange> done = new LinkedHashMap<>();
  private final Set<PartKey> editedBetween = new HashSet<>();

  UndoPlan(Repo repo, List<Snapshot> request) throws IOException {
    this.repo = repo;
    contents = new ContentStore(repo);
    workTree = new WorkTree(repo.root());
    now = GitState.read(repo, contents, false);
    for (Snapshot snapshot : request) {
      add(snapshot.body());
    }
    done.values().removeIf(change -> change.from().equals(change.to()));
    readIndex();
    for (PartChange change : done.values()) {
      compare(change);
    }
    Snapshot last = request.get(request.size() - 1);
    if (last.end() == Snapshot.End.CUT_OFF) {
      afterCrash(new CrashLeftovers(repo, last.origin()));
    }
    makeRoom();
    keepHeadWhole();
    leaveOtherWorktrees();
    changes.values().forEach(this::warnIfPushed);
    String operation = repo.operation().map(Operation::id).orElse("");
    if (!operation.isEmpty()
        && !operation.equals(last.operation())
        && changes.keySet().stream()
            .anyMatch(key -> key.is(PartKind.HEAD) || key.is(PartKind.INDEX))) {
      throw new Failure(
          ErrorCode.OPERATION_IN_PROGRESS,
          "A " + operation + " has begun since then, and this would change what it works on.",
          "Finish it with continue_operation or leave it with abort_operation first.");
    }
  }

  private void add(Snapshot.Body body) {
    if (stashOrder.isEmpty()) {
      stashOrder.addAll(body.stashes());
    }
    for (PartChange change : body.changes()) {
      PartChange earlier = done.get(change.key());
      if (earlier != null && !earlier.to().equals(change.from())) {
        editedBetween.add(change.key());
      }
      done.put(
          change.key(),
          earlier == null ? change : new PartChange(change.key(), earlier.from(), change.to()));
    }
  }

  private void readIndex() {
    if (done.keySet().stream().anyMatch(key -> key.is(PartKind.INDEX))) {
      IndexListing.scan(
          repo,
          DirtyPaths.of(repo).intended(),
          row -> {
            PartKey key = PartKey.of(PartKind.INDEX, row.path());
            if (done.containsKey(key)) {
              now.put(key, row.lines());
            }
          });
    }
  }

  private String value(PartKey key) throws IOException {
    return key.is(PartKind.FILE)
        ? workTree.read(key.path(), contents.format()).stored()
        : now.getOrDefault(key, "");
  }

  private void compare(PartChange change) throws IOException {
    PartKey key = change.key();
    if (key.is(PartKind.FILE) && change.file().from().is(FileState.Kind.UNSAVED)) {
      warnings.add(key.words() + " could not be saved, so it is not restored.");
      return;
    }
    PartChange back = new PartChange(key, value(key), change.from());
    if (!back.from().equals(back.to())) {
      changes.put(key, back);
      boolean differs = !back.from().equals(change.to()) || editedBetween.contains(key);
      if (differs && !key.isIncidental() && !back.isDirectory()) {
        newer.put(key, back.from());
      }
    }
  }

  /**
   * The end of a killed request was recorded only later, so nothing but the files' dates tells its
   * work from what came after.
   */
  private void afterCrash(CrashLeftovers leftovers) throws IOException {
    staleLocks.addAll(leftovers.locks());
    Layout layout = repo.layout();
    for (PartChange change : changes.values()) {
      // Any `git status` rewrites the index, so an entry goes by its file's date.
      Path witness =
          switch (change.key().kind()) {
            case FILE, INDEX -> workTree.locate(change.path());
            case STATE -> change.path().in(layout.gitDir());
            case REF -> change.path().in(layout.commonDir());
            case HEAD -> layout.gitDir().resolve("logs/HEAD");

            case STASH -> layout.commonDir().resolve("logs/refs/stash");
            case CONFIG -> layout.commonDir().resolve("config");
          };

      if (leftovers.isLater(witness) && !change.isDirectory() && !change.key().isIncidental()) {
        newer.put(change.key(), change.from());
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
          force(PartKey.of(PartKind.FILE, path), "");
        }
      }
    }
  }

  /** Changes something that the request did not, because the rest cannot go back without it. */
  private void force(PartKey key, String to) throws IOException {
    if (!changes.containsKey(key)) {
      PartChange change = new PartChange(key, value(key), to);
      changes.put(key, change);
      if (!change.isDirectory()) {
        newer.put(key, change.from());
      }
    }
  }

  /** The files that come back belong to one commit, so HEAD must end up at that commit. */
  private void keepHeadWhole() throws IOException {
    PartChange move = changes.get(PartKey.HEAD);
    Head head = move == null ? GitState.head(now) : GitState.head(move.to());
    if (head.ref() == null) {
      return;
    }
    String commit = Objects.toString(head.commit(), "");
    PartKey branch = new PartKey(PartKind.REF, head.ref());
    PartChange reset = changes.get(branch);
    String tip = reset == null ? value(branch) : reset.to();
    if (tip.equals(commit)) {
      return;
    }
    if (move == null) {
      // The branch was checked out afterwards. Detaching leaves the files as they are.
      force(PartKey.HEAD, GitState.value(new Head(null, head.commit())));
    } else if (tip.isEmpty()) {
      force(branch, commit);
    } else {
      newer.put(branch, value(branch));
    }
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
    String own = GitState.head(now).ref();
    String where = "";
    for (String line : RawRecords.lines(repo, GitCommand.of("worktree", "list", "--porcelain"))) {
      if (line.startsWith("worktree ")) {
        where = RawRecords.text(line.substring("worktree ".length()));
      } else if (line.startsWith("branch ")) {
        PartKey branch = new PartKey(PartKind.REF, line.substring("branch ".length()));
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
