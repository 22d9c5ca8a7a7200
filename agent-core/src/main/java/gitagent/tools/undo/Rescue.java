package gitagent.tools.undo;

import gitagent.contract.Action;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.Repo;
import gitagent.git.Scratch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Puts files that are in no commit's own tree on a new branch: a lost blob, or the untracked files
 * of a dropped stash.
 *
 * @param parent the commit to add them to; null in a repository that has none
 * @param entries the files, as {@code git ls-tree -z} lists them
 */
record Rescue(String branch, @Nullable String parent, String entries, String message)
    implements Action {
  @Override
  public List<String> commands() {
    return List.of(commit("TREE").display(), GitCommand.of("branch", branch, "COMMIT").display());
  }

  @Override
  public String apply(GitWriter git) {
    Repo repo = git.repo();
    String tree;
    try (Scratch scratch = new Scratch(repo)) {
      git.run(scratch.indexed(GitCommand.of("read-tree", parent == null ? "--empty" : parent)));
      git.run(scratch.indexed(GitCommand.of("update-index", "-z", "--index-info").input(entries)));
      tree = firstLine(git.run(scratch.indexed(GitCommand.of("write-tree"))));
    }
    // Unlike commit, commit-tree does not read this setting.
    boolean signs = repo.isOn("commit.gpgsign");
    String commit = firstLine(git.run(commit(tree).withIf(signs, "-S")));
    return git.run(GitCommand.of("branch", branch, commit));
  }

  private GitCommand commit(String tree) {
    GitCommand commit = GitCommand.of("commit-tree", tree, "-m", message);
    return parent == null ? commit : commit.with("-p", parent);
  }

  private static String firstLine(String output) {
    return output.lines().findFirst().orElseThrow();
  }
}
