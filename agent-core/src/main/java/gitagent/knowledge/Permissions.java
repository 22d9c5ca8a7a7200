package gitagent.knowledge;

import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Step;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.knowledge.disk.StateHome;
import java.util.List;

/** What a run with nobody watching may do. */
public record Permissions(List<String> granted) {
  /** From the active version and not the pinned one, so that taking a grant away works at once. */
  public static Permissions now(Repo repo) {
    return new Permissions(
        View.of(repo, StateHome.of(repo.environment()).active().orElse(null))
            .policy()
            .unattended());
  }

  /** Fails unless the tool or script is granted. */
  public void require(String name) {
    if (!granted.contains(name)) {
      throw new Failure(
          ErrorCode.POLICY_VIOLATION,
          name + " may not run unattended.",
          "Add it to permissions.unattended in policy.yaml, and accept that change.");
    }
  }

  void require(Plan plan) {
    if (plan.risk() == Risk.DESTRUCTIVE) {
      throw new Failure(
          ErrorCode.POLICY_VIOLATION,
          "A destructive step never runs unattended.",
          "Run the workflow yourself with `git-agent run`.");
    }
    for (Step step : plan.steps()) {
      if (step.action() instanceof Script script) {
        require(script.name());
      }
    }
  }
}
