package gitagent.guard;

import gitagent.tool.Intent;
import gitagent.tool.Plan;
import gitagent.tool.Risk;
import gitagent.tool.Step;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A yes, and what it covers.
 *
 * @param madeByPlan the keys of commits that the approved steps have made so far
 */
record Approval(String by, Set<String> madeByPlan) {
  /**
   * Whether a plan made just now stays within what was shown of it.
   *
   * @param exact whether it was shown as it would run, and not as a sketch
   */
  boolean covers(Plan now, Plan shown, boolean exact) {
    if (now.risk() == Risk.READ) {
      return true;
    }
    if (now.risk().compareTo(shown.risk()) > 0
        || !shown.findings().containsAll(now.findings())
        || (exact && !commands(now).equals(commands(shown)))) {
      return false;
    }
    Set<String> seen = new HashSet<>(madeByPlan);
    shown.steps().forEach(step -> seen.addAll(keys(step, true)));
    return now.steps().stream().allMatch(step -> seen.containsAll(keys(step, exact)));
  }

  private static List<String> commands(Plan plan) {
    return plan.steps().stream().flatMap(step -> step.action().commands().stream()).toList();
  }

  /** Earlier steps may rightly change what a local write does, but not what is lost or sent. */
  private static Set<String> keys(Step step, boolean exact) {
    Set<String> keys = new HashSet<>();
    step.losses().forEach(loss -> keys.add(loss.key()));
    boolean local = step.reach() == Step.Reach.LOCAL || step.risk() == Risk.READ;
    if (exact || !local) {
      keys.addAll(step.shown());
    }
    if (!local) {
      keys.add(step.reach().name());
      for (Intent intent : step.intents()) {
        if (intent instanceof Intent.Pushes push) {
          keys.add("push " + push.remote() + " " + push.ref());
        }
      }
    }
    return keys;
  }
}
