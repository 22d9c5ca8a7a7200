package gitagent.journal.undo;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.IndexEntry;
import gitagent.git.Layout;
import gitagent.git.ObjectId;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Scratch;
import gitagent.git.Transition;
import gitagent.journal.log.JournalPaths;
import gitagent.journal.snapshot.ContentStore;
import gitagent.journal.snapshot.KeptObjects;
import gitagent.journal.snapshot.PartChange;
import gitagent.journal.snapshot.PartKind;
import gitagent.journal.snapshot.RevertingAction;
import gitagent.journal.snapshot.UnreachableObjects;
import gitagent.worktree.FileRestore;
import gitagent.worktree.FileState;
import gitagent.worktree.IndexWriter;
import gitagent.worktree.PrivateFiles;
import gitagent.worktree.Spellings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Puts things back. The guard takes a snapshot first, as for any change, so this can itself be
 * taken back from whatever point it reaches.
 *
 * @param source the journal that holds the saved files and objects. It is only read, since this may
 *     be rehearsed on another repository than the one that it was planned for
 * @param stashOrder the stashes as they were, newest first
 * @param staleLocks what a git of ours left when it was killed
 */
record Restore(
    JournalPaths source,
    List<String> reverts,
    List<PartChange> changes,
    List<String> stashOrder,
    List<Path> staleLocks)
    implements RevertingAction {

  /** No git command does this; the step's detail lists what goes back. */
  @Override
  public List<String> commands() {
    return List.of();
  }

  @Override
  public String apply(GitWriter git) {
    Repo repo = git.repo();
    Layout layout = repo.layout();
    try {
      for (Path lock : staleLocks) {
        if (lock.startsWith(layout.commonDir())) {
          Files.deleteIfExists(lock);
        }
      }
      if (!of(PartKind.INDEX).isEmpty() || !of(PartKind.FILE).isEmpty()) {
        git.awaitIndex();
      }
      reverts.forEach(id -> UnreachableObjects.unpack(git, source.pack(id)));
      bringBackKept(git);
      requireObjects(git);
      restore(git);
    } catch (IOException e) {
      throw Failure.io("restore the files", e);
    }
    return "";
  }

  private void restore(GitWriter git) throws IOException {
    Repo repo = git.repo();
    Layout layout = repo.layout();
    try (Scratch fileDrafts = Scratch.inside(layout);
        Scratch stateDrafts = Scratch.inside(layout);
        CheckoutRestore checkouts = new CheckoutRestore(repo, changes)) {
      // Every byte is written aside first, so a full disk stops this before anything has moved.
      FileRestore files =
          new FileRestore(repo, repo.root(), files(PartKind.FILE), source::content, fileDrafts);
      StateRestore state = new StateRestore(repo, files(PartKind.STATE), source, stateDrafts);
      checkouts.draft(repo, source);
      repo.cancellation().check();
      // From here on, Ctrl-C could only leave the undo half done, so it is ignored.
      GitWriter steady = git.uninterruptible();
      checkouts.remove(steady);
      RefRestore refs = new RefRestore(steady);
      refs.move(of(PartKind.REF));
      of(PartKind.HEAD).forEach(refs::moveHead);
      refs.restack(of(PartKind.STASH), stashOrder);
      of(PartKind.CONFIG).forEach(change -> configure(steady, change));
      state.apply(steady);
      files.apply();
      respell(repo.root());
      restoreIndex(steady);
      checkouts.bringBack(steady);
    }
  }

  /** The index tells which of two spellings is the one that goes. */
  private void respell(Path root) throws IOException {
    Set<RepoPath> going = new HashSet<>();
    Set<RepoPath> staying = new HashSet<>();
    for (PartChange change : changes) {
      if (change.is(PartKind.INDEX)) {
        (change.to().isEmpty() ? going : staying).add(change.path());
      } else if (change.is(PartKind.FILE) && !change.to().isEmpty()) {
        staying.add(change.path());
      }
    }
    Spellings.restore(root, going, staying);
  }

  private void restoreIndex(GitWriter git) {
    Map<RepoPath, List<IndexEntry>> entries = new HashMap<>();
    of(PartKind.INDEX).forEach(change -> entries.put(change.path(), change.entriesAfter()));
    Set<RepoPath> rewritten = new HashSet<>(files(PartKind.FILE).keySet());
    rewritten.removeAll(entries.keySet());
    entries.putAll(IndexWriter.toRenew(git.repo(), rewritten));
    IndexWriter.set(git, entries);
  }

  private Map<RepoPath, Transition<FileState>> files(PartKind kind) {
    return of(kind).stream().collect(Collectors.toMap(PartChange::path, PartChange::file));
  }

  private List<PartChange> of(PartKind kind) {
    return changes.stream().filter(change -> change.is(kind)).toList();
  }

  /** What only a checkpoint's copy still has goes back to git. */
  private void bringBackKept(GitWriter git) throws IOException {
    ContentStore contents = new ContentStore(git.repo());
    Set<ObjectId> ids = new HashSet<>();
    for (PartChange change : changes) {
      ids.addAll(UnreachableObjects.behind(change.key(), change.to(), contents));
    }
    if (Files.exists(source.objects())
        && !(UnreachableObjects.present(git.repo(), ids).containsAll(ids)
            && isConnected(git.repo()))) {
      new KeptObjects(git.repo(), source).bringBack(git, ids);
    }
  }

  private void requireObjects(GitWriter git) throws IOException {
    if (!isConnected(git.repo())) {
      // A later request may have dropped what this one left reachable.
      for (Path pack : PrivateFiles.list(source.packs())) {
        UnreachableObjects.unpack(git, pack);
      }
      if (!isConnected(git.repo())) {
        throw new Failure(
            ErrorCode.SNAPSHOT_FAILED,
            "Git no longer has all the commits that this needs, so nothing was changed. They were"
                + " deleted outside git-agent and then pruned.",
            "Fetch them again if a remote has them, or copy single files out with `git-agent undo"
                + " ID --path PATH --to DIR`.");
      }
    }
  }

  private boolean isConnected(Repo repo) {
    Set<String> ids = new HashSet<>();
    changes.forEach(change -> UnreachableObjects.needed(change).forEach(id -> ids.add(id.hex())));
    GitCommand check =
        GitCommand.of(
                "rev-list",
                "--objects",
                "--quiet",
                "--missing=allow-promisor",
                "--stdin",
                "--not",
                "--all",
                "--")
            .input(RawRecords.feed(ids, '\n'));
    return ids.isEmpty() || repo.attempt(check).ok();
  }

  private static void configure(GitWriter git, PartChange change) {
    String key = RawRecords.text(change.name());
    GitCommand config = GitCommand.of("config", "--local");
    String[] values = RawRecords.text(change.to()).split("\0", -1);
    if (change.to().isEmpty()) {
      git.run(config.with("--unset-all", "--", key));
    }
    for (int i = 0; i < values.length - 1; i++) {
      git.run(config.with(i == 0 ? "--replace-all" : "--add", "--", key, values[i]));
    }
  }
}
