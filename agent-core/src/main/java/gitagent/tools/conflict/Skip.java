package gitagent.tools.conflict;

import gitagent.contract.Action;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Step;
import gitagent.git.GitCommand;
import gitagent.git.Operation;
import gitagent.git.Repo;

/** Leaves out the commit at which a rebase, cherry-pick or revert stopped, and goes on. */
public final class Skip {
  private Skip() {}

  public static Plan plan(Repo repo, Operation operation) {
    GitCommand skip = GitCommand.of(ContinueOperation.subcommand(repo, operation), "--skip");
    Step step =
        Step.of(
                "Skip the commit at which the " + operation.id() + " stopped",
                new Action.AfterRefresh(Action.git(skip)))
            .rated(Risk.DESTRUCTIVE);
    return EndOperation.plan(
        ContinueOperation.withScripts(step, repo), "The " + operation.id() + " is finished.", repo);
  }
}
