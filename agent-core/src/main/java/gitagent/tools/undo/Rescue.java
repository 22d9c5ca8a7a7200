package gitagent.tools.undo;

import gitagent.contract.Action;
import gitagent.git.Blob;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.worktree.IndexWriter;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Puts files that are in no commit's own tree on a new branch: a lost blob, or the untracked files
 * of a dropped stash.
 *
 * @param parent the commit to add them to; null in a repository that has none
 */
record Rescue(String branch, @Nullable String parent, Map<RepoPath, Blob> files, String message)
    implements Action {
  @Override
  public List<String> commands() {
    return List.of(commit("TREE").display(), GitCommand.of("branch", branch, "COMMIT").display());
  }

  @Override
  public List<String> typed() {
    return List.of(GitCommand.of("branch", branch, "NEW_COMMIT").display());
  }

  @Override
  public String apply(GitWriter git) {
    Repo repo = git.repo();
    String tree = IndexWriter.tree(repo, parent, files.keySet(), files);
    // Unlike commit, commit-tree does not read this setting.
    boolean signs = repo.isOn("commit.gpgsign");
    String commit = git.run(commit(tree).withIf(signs, "-S")).lines().findFirst().orElseThrow();
    return git.run(GitCommand.of("branch", branch, commit));
  }

  private GitCommand commit(String tree) {
    GitCommand commit = GitCommand.of("commit-tree", tree, "-m", message);
    return parent == null ? commit : commit.with("-p", parent);
  }
}
