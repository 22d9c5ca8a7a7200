package gitagent.guard;

import gitagent.contract.Caller;
import gitagent.contract.Context;
import gitagent.contract.Effect;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Preview;
import gitagent.contract.Result;
import gitagent.contract.Risk;
import gitagent.contract.Step;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitWriter;
import gitagent.git.Repo;
import gitagent.host.Cancellation;
import gitagent.journal.Journal;
import gitagent.journal.log.Attempt;
import gitagent.llm.Model;
import gitagent.parking.Carry;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Applies plans that may run, and writes every call's end to the journal. */
final class Execution {
  private final Context context;
  private final Events events;

  Execution(Context context, Events events) {
    this.context = context;
    this.events = events;
  }

  /** Runs a plan that changes nothing the user owns. */
  Result read(CallState call, Plan plan) {
    String output = apply(plan, context.repo());
    Outcome outcome = plan.report().after(context.repo().fresh(), output);
    note(call, Risk.READ, false, null);
    return new Result(
        call.name(), call.args(), Risk.READ, null, outcome, null, warnings(plan, outcome), null);
  }

  /**
   * Snapshots, then runs a change. The caller holds the lock.
   *
   * @param afterChecks rehearses the call again, and fails if the yes no longer covers it
   */
  Result change(CallState.Cleared call, Supplier<CallState.Cleared> afterChecks) {
    Plan plan = call.plan();
    Journal.Recording recording =
        Journal.of(call.repo()).begin(attempt(call, plan.risk(), call.approved().by()), plan);
    // Once the change is made, Ctrl-C must not hide that.
    Repo after = call.repo().fresh(new Cancellation());
    String output = "";
    Failure failure = null;
    Plan.Report report = plan.report();
    try {
      CallState.Cleared current = call;
      if (checks(plan) > 0) {
        apply(plan.withSteps(plan.steps().subList(0, checks(plan))), call.repo());
        current = afterChecks.get();
      }
      Plan rest = current.plan();
      report = rest.report();
      output =
          apply(rest.withSteps(rest.steps().stream().skip(checks(rest)).toList()), current.repo());
    } catch (RuntimeException e) {
      failure = explain(Failure.from(e), after);
    }
    List<String> warnings = new ArrayList<>(plan.warnings());
    Journal.Recorded recorded = null;
    try {
      recorded = recording.finish(failure);
    } catch (RuntimeException e) {
      warnings.add("The journal could not record how this ended. " + Failure.from(e).getMessage());
    }
    Outcome outcome = null;
    if (failure == null) {
      try {
        outcome = CarriedEdits.noted(report.after(after, output), plan, after);
        warnings.addAll(outcome.warnings());
        warnings.addAll(recorded == null ? List.of() : Surprises.of(call, recorded, after));
      } catch (RuntimeException e) {
        failure = Failure.from(e);
      }
    }
    return new Result(
        call.name(),
        call.args(),
        plan.risk(),
        recording.id(),
        outcome,
        preview(call),
        warnings,
        failure);
  }

  /** How many steps run ahead of a commit, unrehearsed, and so can change what goes into it. */
  private static int checks(Plan plan) {
    return plan.effects().stream().anyMatch(Effect::commitsWork)
        ? (int) plan.steps().stream().takeWhile(step -> step.reach() == Step.Reach.OUTSIDE).count()
        : 0;
  }

  Result dryRun(CallState call) {
    note(call, call.risk(), true, null);
    return unrun(call, null);
  }

  Result refuse(CallState call, Failure failure) {
    note(call, call.risk(), false, failure);
    return unrun(call, failure);
  }

  Result skip(CallState call, String because) {
    return refuse(
        call,
        new Failure(
            ErrorCode.SKIPPED,
            call.name() + " did not run, because " + because + ".",
            "Deal with that first, then ask again."));
  }

  private static Result unrun(CallState call, @Nullable Failure failure) {
    Preview preview = preview(call);
    List<String> warnings = preview == null ? List.of() : preview.warnings();
    return new Result(
        call.name(), call.args(), call.risk(), null, null, preview, warnings, failure);
  }

  private static @Nullable Preview preview(CallState call) {
    return call.reportedItem().map(item -> new Preview(List.of(item), false)).orElse(null);
  }

  private String apply(Plan plan, Repo repo) {
    StringBuilder output = new StringBuilder();
    for (Step step : plan.steps()) {
      events.running(step);
      if (context.caller().via() != Caller.Via.CASE || !step.leavesRepository()) {
        output.append(step.action().apply(new GitWriter(repo)));
      }
    }
    return output.toString();
  }

  /** Git's exit code does not tell a conflict from another failure, but the index does. */
  private static Failure explain(Failure failure, Repo after) {
    try {
      return failure.code() == ErrorCode.GIT_FAILED && !after.status().conflicts().isEmpty()
          ? Carry.stopped(after)
          : failure;
    } catch (Failure unreadable) {
      return failure;
    }
  }

  private static List<String> warnings(Plan plan, Outcome outcome) {
    return plan.warning(outcome.warnings()).warnings();
  }

  private void note(CallState call, Risk risk, boolean dryRun, @Nullable Failure failure) {
    Journal.of(context.repo().fresh(new Cancellation()))
        .note(attempt(call, risk, null), dryRun, failure);
  }

  private Attempt attempt(CallState call, Risk risk, @Nullable String approvedBy) {
    Model model = context.model();
    return new Attempt(
        context.caller(),
        context.request(),
        model == null ? null : model.name(),
        call.name(),
        call.args(),
        risk,
        approvedBy);
  }
}
