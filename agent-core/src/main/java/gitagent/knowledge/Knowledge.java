package gitagent.knowledge;

import gitagent.contract.Caller;
import gitagent.contract.Context;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.knowledge.disk.Project;
import gitagent.knowledge.disk.StateHome;
import gitagent.knowledge.disk.TeamFolder;
import gitagent.knowledge.item.Policy;
import gitagent.knowledge.item.Workflow;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What a conversation takes from the agent's state. Reading it does not load JGit. */
public final class Knowledge {
  private Knowledge() {}

  /** The active version, which a new conversation is pinned to; empty before the first change. */
  public static Optional<String> active(Repo repo) {
    return StateHome.of(repo.environment()).active();
  }

  /** Differs whenever what there is to review may have changed. It is cheap enough to poll. */
  public static String stamp(Repo repo) {
    try {
      return StateHome.of(repo.environment()).stamp()
          + TeamFolder.read(repo).map(TeamFolder::fingerprint).orElse("");
    } catch (Failure unreadable) {
      // The review itself reports the fault.
      return StateHome.fingerprint(List.of(unreadable.getMessage()));
    }
  }

  /** The memories, skill index and workflows of the pinned version, within a budget. */
  public static String prompt(Context context) {
    View view = View.of(context);
    return PromptSections.prompt(view, Rules.readable(context.repo(), view));
  }

  /** The names of the pinned version's workflows. */
  public static List<String> workflows(Context context) {
    return View.of(context).workflows().stream().map(Workflow::name).toList();
  }

  public static CommitStyle commitStyle(Context context) {
    View view = View.of(context);
    Policy policy = Rules.readable(context.repo(), view);
    return new CommitStyle(policy.convention(), policy.maxSubject(), PromptSections.memories(view));
  }

  /** All that a conversation knows, for a person. */
  public static String describe(Repo repo, Caller caller) {
    String listing = Inventory.of(repo, caller.stateCommit()).text();
    return Objects.equals(active(repo).orElse(null), caller.stateCommit())
        ? listing
        : listing
            + "\n\nA newer version is active, which the next conversation will have:\n"
            + Inventory.of(repo, active(repo).orElse(null)).text();
  }

  /** What a person should hear as a conversation starts, such as a team's changes to review. */
  public static List<String> notices(Repo repo) {
    Project.follow(repo);
    return Stream.concat(earlierClone(repo).stream(), team(repo).stream()).toList();
  }

  private static Optional<String> earlierClone(Repo repo) {
    return Project.of(repo).isPresent()
        ? Optional.empty()
        : View.orphans(StateHome.of(repo.environment())).stream()
            .filter(project -> project.wasAt(repo.root()))
            .findAny()
            .map(
                project ->
                    "An earlier clone in this folder had memories or other items. `git-agent state adopt` offers them for this one.");
  }

  private static List<String> team(Repo repo) {
    try {
      return TeamFolder.read(repo).filter(TeamFolder::needsAttention).isPresent()
          ? List.of(
              "This project's .git-agent/ has items that you have not accepted, so they are not in use. `git-agent state review` shows them.")
          : List.of();
    } catch (Failure unreadable) {
      return List.of("This project's .git-agent/ cannot be used. " + unreadable.getMessage());
    }
  }

  /** Whether the policy in force protects a branch, by its short name. */
  public static Predicate<String> protectedBranches(Context context) {
    return Rules.readable(context.repo(), View.of(context))::protects;
  }
}
