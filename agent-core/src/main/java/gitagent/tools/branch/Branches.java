package gitagent.tools.branch;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.text.Words;
import java.util.List;

/** Questions about branches that several tools ask. */
public final class Branches {
  public static final String LOCAL = "refs/heads/";
  public static final String REMOTE = "refs/remotes/";

  private Branches() {}

  public static Failure notFound(Repo repo, String name) {
    List<String> names = repo.names(LOCAL);
    return new Failure(
        ErrorCode.NOT_FOUND,
        "There is no branch called " + name + ".",
        (names.isEmpty() ? "There are none yet" : "There are " + Words.list(names, 15))
            + ". create_branch makes a new one, from any tag or commit.");
  }

  /** Fails if another worktree has the branch checked out. */
  public static void requireFree(Repo repo, String name) {
    String worktree = field(repo, name, "worktreepath");
    if (!worktree.isEmpty()) {
      throw new Failure(
          ErrorCode.NOT_ALLOWED,
          name + " is checked out in the worktree at " + worktree + ".",
          "Work on it there, or switch that worktree to another branch first.");
    }
  }

  /** A field of {@code git for-each-ref} for a local branch. */
  public static String field(Repo repo, String name, String field) {
    return repo.text(GitCommand.of("for-each-ref", "--format=%(" + field + ")", LOCAL + name))
        .strip();
  }
}
