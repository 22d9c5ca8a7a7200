package gitagent.guard;

import gitagent.contract.Effect;
import gitagent.contract.Loss;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Step;
import gitagent.error.Failure;
import gitagent.git.Operation;
import gitagent.git.RepoPath;
import gitagent.rehearsal.InnerRepository;
import gitagent.rehearsal.Rehearsal;
import gitagent.text.Words;
import java.util.ArrayList;
import java.util.List;

/**
 * One call's plan after its steps have run on the shadow, with the warnings that follow from that.
 *
 * @param stops whether it ends at conflicts, so that nothing after it will run
 */
record PerformedPlan(Plan plan, boolean stops) {
  /**
   * Performs it, or fails where it would.
   *
   * @param last whether no call follows it
   */
  static PerformedPlan of(Plan plan, Rehearsal rehearsal, boolean last) {
    List<Step> steps = new ArrayList<>();
    List<String> warnings = new ArrayList<>();
    Failure stop = null;
    rehearsal.expect(plan.steps());
    for (int at = 0; at < plan.steps().size(); at++) {
      Rehearsal.Performed performed =
          rehearsal.perform(plan.steps().get(at), !last || at < plan.steps().size() - 1);
      Step step = performed.step();
      Effect effect = step.effect();
      stop = performed.stop();
      steps.add(step);
      if (effect != null && !effect.conflicts().isEmpty()) {
        warnings.add(
            "The "
                + rehearsal.result().operation().map(Operation::id).orElse("step")
                + " will stop at conflicts in "
                + Words.list(effect.conflicts().stream().map(RepoPath::toString).toList(), 50)
                + ".");
      } else if (stop != null) {
        warnings.add("It will end like this: " + stop.getMessage());
      }
      if (effect != null) {
        InnerRepository.following(effect, rehearsal.result()).ifPresent(steps::add);
        BranchesLeftBehind.warning(effect, rehearsal.result()).ifPresent(warnings::add);
      }
      if (step.losses().stream().anyMatch(loss -> loss.words().startsWith(Loss.PUSHED))) {
        warnings.add(
            "This rewrites pushed history: publishing it takes a forced push, which affects everyone who has those commits.");
      }
      if (step.reach() == Step.Reach.REMOTE && step.risk() != Risk.READ) {
        warnings.add("Undo cannot take back a change on the remote.");
      }
    }
    if (stop != null && !last) {
      warnings.add("The rest of the request will therefore not run.");
    }
    return new PerformedPlan(plan.withSteps(steps).warning(warnings), stop != null);
  }
}
