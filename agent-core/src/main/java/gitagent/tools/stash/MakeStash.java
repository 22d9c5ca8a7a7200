package gitagent.tools.stash;

import gitagent.contract.Action;
import gitagent.diff.ChosenWork;
import gitagent.error.Failure;
import gitagent.git.Blob;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.ScratchIndex;
import gitagent.git.Stash;
import gitagent.git.Status;
import gitagent.git.TreeListing;
import gitagent.git.TreeMerge;
import gitagent.tools.worktree.DeleteFiles;
import gitagent.tools.worktree.FileCommand;
import gitagent.worktree.IndexWriter;
import gitagent.worktree.WorkTree;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a stash and takes its changes out of the work tree.
 *
 * @param plain whether {@code git stash push} can do it; if not, its three commits are built here
 */
record MakeStash(
    @Nullable String message, List<Status.Change> changes, List<RepoPath> untracked, boolean plain)
    implements Action {
  /**
   * Whether git's own command gives everything back. It refuses intent-to-add files, mishandles a
   * file removed only from the index or only from the disk, wipes edits to assume-unchanged files
   * and deletes empty directories. Given paths, it also records all that is staged elsewhere.
   */
  static boolean suitsGit(Repo repo, ChosenWork selection) {
    if (!selection.isEverything()
        || selection.changes().stream()
            .anyMatch(
                c -> c.submodule() || c.index() == 'D' || c.isIntended() || c.worktree() == 'D')) {
      return false;
    }
    List<String> awkward = new ArrayList<>();
    repo.each(
        GitCommand.of(
            "ls-files", "-z", "-v", "--cached", "--others", "--directory", "--exclude-standard"),
        entry -> {
          if (Character.isLowerCase(entry.charAt(0)) || entry.endsWith("/")) {
            awkward.add(entry);
          }
        });
    return awkward.isEmpty();
  }

  static GitCommand command(@Nullable String message) {
    GitCommand push = GitCommand.of("stash", "push", "--include-untracked");
    return message == null || message.isBlank() ? push : push.with("--message", message);
  }

  List<RepoPath> files() {
    return Stream.concat(tracked().stream(), untracked.stream()).distinct().toList();
  }

  @Override
  public List<String> commands() {
    return plain
        ? List.of(command(message).display())
        : Stream.concat(
                Stream.of("git stash store COMMIT"),
                tracked().isEmpty() ? Stream.empty() : restore().commands().stream())
            .toList();
  }

  @Override
  public List<String> typed() {
    return List.of(plain ? command(message).display() : command(message).files(files()).display());
  }

  @Override
  public String apply(GitWriter git) {
    Repo before = git.repo();
    try {
      StashNote.prepare(
          before,
          files(),
          changes.stream().filter(Status.Change::isIntended).map(Status.Change::path).toList());
      if (plain) {
        List<Stash> older = before.stashes();
        String output = git.run(command(message));
        // Git may see no change where only line endings differ, and an older stash is not ours.
        Repo after = git.repo();
        if (!after.stashes().equals(older) || after.status().isClean()) {
          StashNote.attach(before, after.stashes().get(0).hash());
          return output;
        }
      }
      StashNote.attach(before, store(git));
      new DeleteFiles(untracked).apply(git);
      return tracked().isEmpty() ? "" : restore().apply(git);
    } catch (IOException e) {
      throw Failure.io("stash the files", e);
    }
  }

  private List<RepoPath> tracked() {
    return changes.stream().map(Status.Change::path).toList();
  }

  private Action restore() {
    return FileCommand.discard("HEAD", tracked());
  }

  private String store(GitWriter git) throws IOException {
    Repo repo = git.repo();
    Commit head = repo.commit("HEAD");
    String on = on(repo);
    String title = title(message, repo, head);
    Set<RepoPath> loose = new HashSet<>(untracked);
    Map<RepoPath, Blob> staged = new HashMap<>();
    TreeListing.toIndex(repo, head.hash(), new HashSet<>(tracked()))
        .forEach((path, change) -> staged.put(path, change.after()));
    WorkTree workTree = new WorkTree(repo.root());
    List<RepoPath> deleted = new ArrayList<>();
    List<RepoPath> edited = new ArrayList<>();
    for (Status.Change change : changes) {
      RepoPath path = change.path();
      // A file that has left the index and is now ignored would be in no commit otherwise.
      boolean ignored = change.index() == 'D' && !loose.contains(path) && workTree.hasFile(path);
      if (change.worktree() != '.' || ignored) {
        (change.worktree() == 'D' ? deleted : edited).add(path);
      }
    }
    try (ScratchIndex index = ScratchIndex.inside(repo)) {
      List<String> parents = new ArrayList<>(List.of(head.hash()));
      index.load(head.hash());
      String indexTree = index.treeAfter(List.of(IndexWriter.plain(repo, staged.keySet(), staged)));
      parents.add(commit(git, indexTree, "index on " + on + head.oneLine(), parents));
      IndexWriter.update(deleted, "--force-remove").forEach(remove -> git.run(index.on(remove)));
      String work = treeWith(edited, index, git);
      if (!untracked.isEmpty()) {
        index.load(null);
        String others = treeWith(untracked, index, git);
        parents.add(commit(git, others, "untracked files on " + on + head.oneLine(), List.of()));
      }
      String stash = commit(git, work, title, parents);
      git.run(GitCommand.of("stash", "store", "--message", title, stash));
      return stash;
    }
  }

  static String on(Repo repo) {
    return repo.branch().orElse("(no branch)") + ": ";
  }

  /** As git names a stash. */
  static String title(@Nullable String message, Repo repo, Commit head) {
    return message == null || message.isBlank()
        ? "WIP on " + on(repo) + head.oneLine()
        : "On " + on(repo) + message;
  }

  private static String treeWith(List<RepoPath> files, ScratchIndex index, GitWriter git) {
    IndexWriter.update(files, "--add", "--remove", "--replace")
        .forEach(add -> git.run(index.on(add)));
    return index.treeAfter(List.of());
  }

  /** The id comes before any warnings. */
  static String commit(GitWriter git, String tree, String message, List<String> parents) {
    return git.run(TreeMerge.helperCommit(tree, message, parents.toArray(String[]::new)))
        .lines()
        .findFirst()
        .orElseThrow();
  }
}
