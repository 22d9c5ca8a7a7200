package gitagent.journal.snapshot;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.RepoPath;
import gitagent.text.Words;
import java.util.Collection;

/**
 * A snapshot does not look inside a nested repository, so nothing may be put in the place of one.
 */
public final class NestedRepositories {
  private static final int LISTED = 10;

  private NestedRepositories() {}

  /** The refusal of a change that would write a file where these stand. */
  public static Failure inTheWay(Collection<RepoPath> repositories) {
    return new Failure(
        ErrorCode.NOT_ALLOWED,
        "A file would replace the nested repository "
            + Words.list(repositories, LISTED)
            + ", and undo could not bring that back.",
        "Move the repository somewhere else first.");
  }
}
