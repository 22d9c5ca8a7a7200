package gitagent.toolbox.conflict;

import gitagent.git.Operation;
import gitagent.git.Repo;
import gitagent.loss.Losses;
import gitagent.parking.HardReset;
import gitagent.tool.Loss;
import gitagent.tool.Plan;
import gitagent.tool.Risk;
import gitagent.tool.Step;
import java.util.List;

/** Leaves out the commit at which a rebase, cherry-pick or revert stopped, and goes on. */
public final class Skip {
  private Skip() {}

  public static Plan plan(Repo repo, Operation operation) {
    Sequence sequence = new Sequence(repo);
    List<Loss> skipped =
        repo.resolve("REBASE_HEAD").filter(hash -> operation == Operation.REBASE).stream()
            .map(hash -> Loss.of(repo.commit(hash)))
            .toList();
    Step step =
        Step.git(
                "Skip the commit at which the " + operation.id() + " stopped",
                sequence.resetting(operation, "--skip"))
            .rated(Risk.DESTRUCTIVE)
            .losing(skipped)
            .losing(Losses.uncommitted(repo, List.of()));
    return Ending.plan(
        sequence.goingOn(HardReset.to(repo.require("HEAD"), step, repo)),
        operation.id(),
        "The " + operation.id() + " is finished.",
        repo);
  }
}
