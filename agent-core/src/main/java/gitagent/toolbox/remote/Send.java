package gitagent.toolbox.remote;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.tool.Action;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a push once. A refusal is reported and never answered with more force.
 *
 * @param overwritten the remote's tip that this drops, which a local ref then keeps from gc
 */
record Send(GitCommand push, Destination to, @Nullable String overwritten) implements Action {
  static String keeper(String commit) {
    return "refs/git-agent/overwritten/" + commit.substring(0, 12);
  }

  @Override
  public List<String> commands() {
    return overwritten == null
        ? List.of(push.display())
        : List.of(keep(overwritten).display(), push.display());
  }

  @Override
  public String apply(GitWriter git) {
    if (overwritten == null || git.repo().refs().containsKey(keeper(overwritten))) {
      return send(git);
    }
    git.run(keep(overwritten));
    try {
      return send(git);
    } catch (Failure failure) {
      // Only a refusal proves that the remote still has the commit.
      if (failure.getMessage().contains(" refused ")) {
        git.attempt(GitCommand.of("update-ref", "-d", keeper(overwritten)));
      }
      throw failure;
    }
  }

  private static GitCommand keep(String commit) {
    return GitCommand.of("update-ref", keeper(commit), commit);
  }

  private String send(GitWriter git) {
    try {
      return git.run(push);
    } catch (Failure failure) {
      // The porcelain line of a ref that git itself turned down.
      if (!failure.getMessage().contains("\t[rejected]")) {
        throw failure;
      }
      throw to.isTag()
          ? new Failure(
              ErrorCode.GIT_FAILED,
              to.remote() + " refused " + to.name() + ": it has another tag of that name.",
              "Publish yours under a new name.")
          : new Failure(
              ErrorCode.GIT_FAILED,
              to.remote()
                  + " refused the push: "
                  + to.place()
                  + " has changed since the last fetch. Nothing was overwritten.",
              "Fetch and look at what is new there, then pull and push again.");
    }
  }
}
