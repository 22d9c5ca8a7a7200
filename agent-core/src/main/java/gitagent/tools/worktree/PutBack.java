package gitagent.tools.worktree;

import gitagent.contract.Action;
import gitagent.contract.TypedForm;
import gitagent.error.Failure;
import gitagent.git.Blob;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.worktree.IndexWriter;
import gitagent.worktree.WorkTree;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Gives paths these contents in the index and the work tree. A path with none is removed. */
public record PutBack(List<RepoPath> paths, Map<RepoPath, Blob> contents) implements Action {
  static final List<String> COMMANDS =
      List.of("git update-index --index-info", "git checkout-index -f -u --stdin");

  @Override
  public List<String> commands() {
    return COMMANDS;
  }

  @Override
  public List<String> typed() {
    return List.of(
        TypedForm.of(GitCommand.of("restore", "--staged", "--worktree").files(paths).display()));
  }

  @Override
  public String apply(GitWriter git) {
    Repo repo = git.repo();
    git.run(IndexWriter.plain(repo, paths, contents));
    WorkTree workTree = new WorkTree(repo.root());
    List<RepoPath> kept = new ArrayList<>();
    List<RepoPath> gone = new ArrayList<>();
    for (RepoPath path : paths) {
      try {
        if (contents.containsKey(path)) {
          kept.add(path);
        } else if (workTree.hasFile(path)) {
          gone.add(path);
        }
      } catch (IOException e) {
        throw Failure.io("remove " + path, e);
      }
    }
    new DeleteFiles(gone).apply(git);
    return git.run(
        GitCommand.of("checkout-index", "-f", "-u", "-z", "--stdin").input(RawRecords.feed(kept)));
  }
}
