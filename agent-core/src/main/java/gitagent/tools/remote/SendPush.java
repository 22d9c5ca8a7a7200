package gitagent.tools.remote;

import gitagent.contract.Action;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.journal.snapshot.GitState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a push once. A refusal is reported and never answered with more force.
 *
 * @param overwritten the remote's tip that this drops, which a local ref then keeps from gc
 */
public record SendPush(GitCommand push, Destination to, @Nullable String overwritten)
    implements Action {
  static String keeper(String commit) {
    return GitState.OVERWRITTEN + commit.substring(0, 12);
  }

  @Override
  public List<String> commands() {
    return overwritten == null
        ? List.of(push.display())
        : List.of(keep(overwritten).display(), push.display());
  }

  @Override
  public String apply(GitWriter git) {
    String kept =
        overwritten == null || git.repo().refs().containsKey(keeper(overwritten))
            ? null
            : overwritten;
    if (kept != null) {
      git.run(keep(kept));
    }
    try {
      return git.run(push);
    } catch (Failure failure) {
      // Porcelain's flag for a ref that was turned down. After any other failure it may have moved.
      if (!failure.getMessage().contains("\n!\t")) {
        throw failure;
      }
      if (kept != null) {
        git.attempt(GitCommand.of("update-ref", "-d", keeper(kept)));
      }
      throw refusal(failure.getMessage());
    }
  }

  /** The command that keeps a tip which a remote is about to lose. */
  public static GitCommand keep(String commit) {
    return GitCommand.of("update-ref", keeper(commit), commit);
  }

  private Failure refusal(String output) {
    String refused = to.remote() + " refused " + to.name() + ": ";
    if (!output.contains("\t[rejected]")) {
      return new Failure(
          ErrorCode.GIT_FAILED,
          refused + output,
          "Meet the remote's rule, or push another branch.");
    }
    return to.isTag()
        ? new Failure(
            ErrorCode.GIT_FAILED,
            refused + "it has another tag of that name.",
            "Publish yours under a new name.")
        : new Failure(
            ErrorCode.GIT_FAILED,
            refused + to.place() + " has changed since the last fetch. Nothing was overwritten.",
            "Fetch and look at what is new there, then pull and push again.");
  }
}
