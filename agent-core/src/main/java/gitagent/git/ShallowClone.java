package gitagent.git;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import java.util.Collection;

/**
 * In a shallow clone the oldest commits have lost their parents, and look as if they added every
 * file.
 */
public final class ShallowClone {
  private ShallowClone() {}

  /** Fails if what one of these commits changed cannot be told. */
  public static void requireParents(Repo repo, Collection<Commit> commits) {
    for (Commit commit : commits) {
      if (lacksParents(repo, commit)) {
        throw new Failure(
            ErrorCode.NOT_ALLOWED,
            "This clone is shallow and lacks the parent of "
                + commit.oneLine()
                + ", so git would take that commit for one that adds every file.",
            "Get more history with `git fetch --deepen=1` or `git fetch --unshallow`, then try again.");
      }
    }
  }

  /** Whether the commit has parents that this clone was not given. */
  public static boolean lacksParents(Repo repo, Commit commit) {
    // A clone that is as deep as the history lists the true first commit too.
    return commit.parents().isEmpty()
        && Operation.read(repo.layout().commonDir().resolve("shallow")).contains(commit.hash())
        && repo.text(GitCommand.of("cat-file", "commit", commit.hash()))
            .split("\n", 3)[1]
            .startsWith("parent ");
  }
}
