package gitagent.tools.stash;

import gitagent.contract.Action;
import gitagent.diff.ChosenWork;
import gitagent.diff.EntryChange;
import gitagent.error.Failure;
import gitagent.git.Blobs;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Scratch;
import gitagent.git.Stash;
import gitagent.git.Status;
import gitagent.git.TreeMerge;
import gitagent.tools.worktree.DeleteFiles;
import gitagent.worktree.WorkTree;
import java.io.IOException;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a stash and takes its changes out of the work tree.
 *
 * @param plain whether {@code git stash push} can do it; if not, its three commits are built here
 */
record MakeStash(
    @Nullable String message, List<Status.Change> changes, List<String> untracked, boolean plain)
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
                c ->
                    c.submodule()
                        || c.index() == 'D'
                        || c.worktree() == 'A'
                        || c.worktree() == 'D')) {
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

  List<String> files() {
    return Stream.concat(tracked().stream(), untracked.stream()).distinct().toList();
  }

  @Override
  public List<String> commands() {
    return plain
        ? List.of(command(message).display())
        : Stream.concat(
                Stream.of("git stash store COMMIT"),
                tracked().isEmpty() ? Stream.empty() : Stream.of(restore().display()))
            .toList();
  }

  @Override
  public String apply(GitWriter git) {
    Repo before = git.repo();
    try {
      StashNote.prepare(
          before,
          files(),
          changes.stream().filter(c -> c.worktree() == 'A').map(Status.Change::name).toList());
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
      return tracked().isEmpty() ? "" : git.run(restore());
    } catch (IOException e) {
      throw Failure.io("stash the files", e);
    }
  }

  private List<String> tracked() {
    return changes.stream().map(Status.Change::name).toList();
  }

  private GitCommand restore() {
    return GitCommand.of("restore", "--source=HEAD", "--staged", "--worktree").manyPaths(tracked());
  }

  private String store(GitWriter git) throws IOException {
    Repo repo = git.repo();
    Commit head = repo.commit("HEAD");
    String on = repo.branch().orElse("(no branch)") + ": ";
    String title =
        message == null || message.isBlank()
            ? "WIP on " + on + head.oneLine()
            : "On " + on + message;
    Set<String> loose = new HashSet<>(untracked);
    String staged =
        EntryChange.toIndex(repo, head.hash(), new HashSet<>(tracked())::contains).values().stream()
            .map(change -> change.after().indexInfo(change.path()))
            .collect(Collectors.joining());
    List<String> deleted = new ArrayList<>();
    List<String> edited = new ArrayList<>();
    for (Status.Change change : changes) {
      String path = change.name();
      // A file that has left the index and is now ignored would be in no commit otherwise.
      boolean ignored = change.index() == 'D' && !loose.contains(path) && isFile(repo, path);
      if (change.worktree() != '.' || ignored) {
        (change.worktree() == 'D' ? deleted : edited).add(path);
      }
    }
    try (Scratch scratch = new Scratch(repo)) {
      GitCommand writeTree = scratch.indexed(GitCommand.of("write-tree"));
      GitCommand add =
          scratch.indexed(
              GitCommand.of("update-index", "-z", "--add", "--remove", "--replace", "--stdin"));
      List<String> parents = new ArrayList<>(List.of(head.hash()));
      git.run(scratch.indexed(GitCommand.of("read-tree", head.hash())));
      git.run(scratch.indexed(GitCommand.of("update-index", "-z", "--index-info").input(staged)));
      parents.add(commit(git, id(git, writeTree), "index on " + on + head.oneLine(), parents));
      git.run(
          scratch.indexed(
              GitCommand.of("update-index", "-z", "--force-remove", "--stdin")
                  .input(Blobs.separated(deleted))));
      git.run(add.input(Blobs.separated(edited)));
      String work = id(git, writeTree);
      if (!untracked.isEmpty()) {
        git.run(scratch.indexed(GitCommand.of("read-tree", "--empty")));
        git.run(add.input(Blobs.separated(untracked)));
        parents.add(
            commit(
                git, id(git, writeTree), "untracked files on " + on + head.oneLine(), List.of()));
      }
      String stash = commit(git, work, title, parents);
      git.run(GitCommand.of("stash", "store", "--message", title, stash));
      return stash;
    }
  }

  private static boolean isFile(Repo repo, String path) throws IOException {
    BasicFileAttributes stat = new WorkTree(repo.root()).stat(RepoPath.of(path));
    return stat != null && !stat.isDirectory();
  }

  private static String commit(GitWriter git, String tree, String message, List<String> parents) {
    return id(git, TreeMerge.helperCommit(tree, message, parents.toArray(String[]::new)));
  }

  /** The id that a command prints before any warnings. */
  private static String id(GitWriter git, GitCommand command) {
    return git.run(command).lines().findFirst().orElseThrow();
  }
}
