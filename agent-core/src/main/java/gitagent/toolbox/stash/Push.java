package gitagent.toolbox.stash;

import gitagent.diff.EntryChange;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.Repo;
import gitagent.git.Status;
import gitagent.tool.Action;
import gitagent.toolbox.worktree.DeleteFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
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
 * <p>{@code git stash push} refuses intent-to-add files, and makes entries that do not pop cleanly
 * for a file removed only from the index or only from the disk. Given paths, it records all that is
 * staged elsewhere too. For those cases the same three commits are built here.
 *
 * @param whole whether these are all the changes there are
 */
record Push(
    @Nullable String message, List<Status.Change> changes, List<String> untracked, boolean whole)
    implements Action {
  static GitCommand command(@Nullable String message) {
    GitCommand push = GitCommand.of("stash", "push", "--include-untracked");
    return message == null || message.isBlank() ? push : push.with("--message", message);
  }

  List<String> files() {
    return Stream.concat(tracked().stream(), untracked.stream()).distinct().toList();
  }

  @Override
  public List<String> commands() {
    return isPlain()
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
      StashNote.prepare(before, files());
      if (isPlain()) {
        String output = git.run(command(message));
        StashNote.attach(before, git.repo().stashes().get(0).hash());
        return output;
      }
      StashNote.attach(before, store(git));
      new DeleteFiles(untracked).apply(git);
      return tracked().isEmpty() ? "" : git.run(restore());
    } catch (IOException e) {
      throw Failure.io("stash the files", e);
    }
  }

  private boolean isPlain() {
    return whole
        && changes.stream()
            .noneMatch(c -> c.index() == 'D' || c.worktree() == 'A' || c.worktree() == 'D');
  }

  private List<String> tracked() {
    return changes.stream().map(Status.Change::path).toList();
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
    // A file that has left the index and is now ignored would be in no commit otherwise.
    List<String> edited =
        changes.stream()
            .filter(
                c ->
                    c.worktree() != '.'
                        || (c.index() == 'D'
                            && !loose.contains(c.path())
                            && !Files.isDirectory(
                                repo.root().resolve(c.path()), LinkOption.NOFOLLOW_LINKS)))
            .map(Status.Change::path)
            .toList();
    Scratch index = new Scratch(git, repo.layout().gitDir().resolve("git-agent-stash-index"));
    try {
      index.run(GitCommand.of("read-tree", head.hash()));
      index.run(GitCommand.of("update-index", "-z", "--index-info").input(staged));
      List<String> parents = new ArrayList<>(List.of(head.hash()));
      parents.add(index.commit("index on " + on + head.oneLine(), List.of(head.hash())));
      index.add(edited);
      String work = index.run(GitCommand.of("write-tree"));
      if (!untracked.isEmpty()) {
        index.run(GitCommand.of("read-tree", "--empty"));
        index.add(untracked);
        parents.add(index.commit("untracked files on " + on + head.oneLine(), List.of()));
      }
      String stash = index.commit(work, title, parents);
      git.run(GitCommand.of("stash", "store", "--message", title, stash));
      return stash;
    } finally {
      Files.deleteIfExists(index.file());
    }
  }

  /** An index of our own, so that the user's is not touched until the stash exists. */
  private record Scratch(GitWriter git, Path file) {
    /** Gives the first line, since warnings about line endings follow it. */
    String run(GitCommand command) {
      return git.run(command.variable("GIT_INDEX_FILE", file.toString()))
          .lines()
          .findFirst()
          .orElse("");
    }

    void add(List<String> paths) {
      run(
          GitCommand.of("update-index", "-z", "--add", "--remove", "--replace", "--stdin")
              .input(paths.stream().map(path -> path + "\0").collect(Collectors.joining())));
    }

    String commit(String message, List<String> parents) {
      return commit(run(GitCommand.of("write-tree")), message, parents);
    }

    /** Like git's own stash, this needs no identity to be set up. */
    String commit(String tree, String message, List<String> parents) {
      GitCommand commit =
          GitCommand.of("commit-tree", tree)
              .with(parents.stream().flatMap(parent -> Stream.of("-p", parent)).toList());
      for (String role : List.of("GIT_AUTHOR_", "GIT_COMMITTER_")) {
        commit = commit.variable(role + "NAME", "git stash").variable(role + "EMAIL", "git@stash");
      }
      return run(commit.input(message + "\n"));
    }
  }
}
