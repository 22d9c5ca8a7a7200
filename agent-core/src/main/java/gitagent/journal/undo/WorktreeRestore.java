package gitagent.journal.undo;

import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.Head;
import gitagent.git.IndexEntry;
import gitagent.git.ObjectFormat;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Scratch;
import gitagent.git.Transition;
import gitagent.journal.log.JournalPaths;
import gitagent.journal.snapshot.ContentStore;
import gitagent.journal.snapshot.LinkedWorktree;
import gitagent.journal.snapshot.PartChange;
import gitagent.journal.snapshot.PartKind;
import gitagent.journal.snapshot.WorktreeImage;
import gitagent.worktree.FileRestore;
import gitagent.worktree.FileState;
import gitagent.worktree.IndexWriter;
import gitagent.worktree.WorkTree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Brings back a linked worktree that was removed. */
final class WorktreeRestore {
  private final Path root;
  private final WorktreeImage image;
  private final JournalPaths source;
  private final Scratch drafts;
  private final FileRestore files;

  /** Writes its files aside, and touches nothing of the user's. */
  WorktreeRestore(Repo repo, PartChange change, JournalPaths source, Scratch drafts)
      throws IOException {
    this.source = source;
    this.drafts = drafts;
    root = LinkedWorktree.place(change.key());
    image = WorktreeImage.read(change.to(), new ContentStore(repo));
    files =
        new FileRestore(repo, root, replacing(Map.of(), PartKind.FILE), source::content, drafts);
  }

  /**
   * Whether a worktree can be on its branch again. If the branch has moved, the saved index would
   * stage the reverse of the newer commits.
   *
   * @param tip where the branch is by then; empty if it is not there
   * @param others the worktrees that stay
   */
  static boolean fitsBranch(Head head, String tip, List<LinkedWorktree.Listed> others) {
    String branch = head.ref();
    return branch != null
        && tip.equals(Objects.toString(head.commit(), ""))
        && others.stream().noneMatch(other -> other.branch().equals(branch));
  }

  void apply(GitWriter git) throws IOException {
    Repo repo = git.repo();
    Head head = image.head();
    String branch = RawRecords.text(Objects.toString(head.ref(), ""));
    boolean attach =
        head.commit() == null
            || fitsBranch(head, repo.refs().getOrDefault(branch, ""), LinkedWorktree.all(repo));
    git.run(
        GitCommand.of(
            "worktree",
            "add",
            "--quiet",
            "--no-checkout",
            "--detach",
            "--",
            root.toString(),
            Objects.toString(head.commit(), "HEAD")));
    files.apply();
    Repo made = Repo.open(repo.environment().in(root));
    GitWriter there = new GitWriter(made);
    restoreGitDir(there);
    if (attach) {
      there.run(GitCommand.of("symbolic-ref", "HEAD", branch));
    }
    Map<RepoPath, List<IndexEntry>> entries = new HashMap<>();
    image
        .parts()
        .forEach(
            (key, value) -> {
              if (key.is(PartKind.INDEX)) {
                entries.put(key.path(), new PartChange(key, "", value).entriesAfter());
              }
            });
    IndexWriter.set(there, entries);
  }

  /** Git gives a new worktree the sparse patterns of the one that it ran in, and those must go. */
  private void restoreGitDir(GitWriter there) throws IOException {
    Repo made = there.repo();
    Map<RepoPath, FileState> present = WorktreeImage.ownState(made, new ContentStore(made), false);
    // An image of an earlier release may hold more, such as the tables of a reftable.
    WorkTree gitDir = new WorkTree(made.layout().gitDir());
    for (RepoPath path : image.files(PartKind.STATE).keySet()) {
      present.putIfAbsent(path, gitDir.read(path, ObjectFormat.of(made)));
    }
    new StateRestore(made, replacing(present, PartKind.STATE), source, drafts).apply(there);
  }

  private Map<RepoPath, Transition<FileState>> replacing(
      Map<RepoPath, FileState> present, PartKind kind) {
    Map<RepoPath, Transition<FileState>> changes = new HashMap<>();
    present.forEach((path, file) -> changes.put(path, new Transition<>(file, FileState.ABSENT)));
    image
        .files(kind)
        .forEach(
            (path, file) ->
                changes.put(
                    path, new Transition<>(present.getOrDefault(path, FileState.ABSENT), file)));
    return changes;
  }
}
