package gitagent.state;

import gitagent.git.Repo;
import gitagent.tool.Context;
import java.util.List;
import java.util.Optional;

/** What a conversation takes from the agent's state. Reading it does not load JGit. */
public final class Knowledge {
  private Knowledge() {}

  /** The active version, which a new conversation is pinned to; empty before the first change. */
  public static Optional<String> active(Repo repo) {
    return Optional.empty();
  }

  /** The memories, skill index and workflows of the pinned version, within a budget. */
  public static String prompt(Context context) {
    return "";
  }

  /** What a person should hear as a conversation starts, such as a team's changes to review. */
  public static List<String> notices(Repo repo) {
    return List.of();
  }
}
