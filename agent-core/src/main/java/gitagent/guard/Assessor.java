package gitagent.guard;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Operation;
import gitagent.git.Repo;
import gitagent.journal.Journal;
import gitagent.text.Json;
import gitagent.tool.Check;
import gitagent.tool.Context;
import gitagent.tool.Forecast;
import gitagent.tool.Plan;
import gitagent.tool.Risk;
import gitagent.tool.Spec;
import gitagent.tool.Step;
import java.util.List;

/** Turns a call into a plan with its true risk: the tool's steps, the checks, and undo's limits. */
final class Assessor {
  private final List<Check> checks;

  Assessor(List<Check> checks) {
    this.checks = checks;
  }

  Plan assess(Call call, Context context) {
    refuseDuringOperation(call, context.repo());
    Plan plan = call.plan(context, null);
    if (plan.risk() == Risk.READ) {
      return plan;
    }
    for (Check check : checks) {
      plan = check.review(plan, context);
    }
    return sayWhatStays(Journal.of(context.repo()).assess(plan));
  }

  /** The best preview of a call that must wait for others. It is assessed in full in its turn. */
  Plan sketch(Call call, Context context, Forecast forecast) {
    Plan plan;
    try {
      plan = call.plan(context, forecast);
    } catch (Failure notYet) {
      context.repo().cancellation().check();
      plan = Plan.sketch();
    }
    if (plan.steps().isEmpty()) {
      plan = plan.withSteps(List.of(bare(call)));
    }
    for (Check check : checks) {
      plan = check.foresee(plan, context);
    }
    return sayWhatStays(plan);
  }

  private static Step bare(Call call) {
    String args = call.args().isEmpty() ? "" : " " + Json.write(call.args());
    return Step.git("Then " + call.name() + args + ", planned once the steps above have run")
        .rated(call.tool().spec().usual());
  }

  private static void refuseDuringOperation(Call call, Repo repo) {
    if (call.isRead() || call.tool().spec().has(Spec.Trait.DURING_OPERATION)) {
      return;
    }
    Operation operation = repo.operation().orElse(null);
    if (operation != null) {
      throw new Failure(
          ErrorCode.OPERATION_IN_PROGRESS,
          "A " + operation.id() + " is under way, so " + call.name() + " cannot run.",
          "Finish it with continue_operation or leave it with abort_operation; show_conflicts"
              + " shows what is open.");
    }
  }

  private static Plan sayWhatStays(Plan plan) {
    boolean publishes =
        plan.steps().stream()
            .anyMatch(s -> s.reach() == Step.Reach.REMOTE && s.risk() != Risk.READ);
    return publishes
        ? plan.warning(List.of("Undo cannot take back a change on the remote."))
        : plan;
  }
}
