package gitagent.guard;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.Repo;
import gitagent.host.Cancellation;
import gitagent.journal.Journal;
import gitagent.journal.log.Attempt;
import gitagent.llm.Model;
import gitagent.text.Words;
import gitagent.tool.Context;
import gitagent.tool.Loss;
import gitagent.tool.Outcome;
import gitagent.tool.Plan;
import gitagent.tool.Preview;
import gitagent.tool.Result;
import gitagent.tool.Risk;
import gitagent.tool.Step;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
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
  Result read(Job job, Plan plan) {
    String output = apply(plan);
    Outcome outcome = plan.report().after(context.repo().fresh(), output);
    note(job, Risk.READ, false, null);
    return new Result(
        job.name, job.args(), Risk.READ, null, outcome, null, warnings(plan, outcome), null);
  }

  /** Snapshots, then runs an approved plan. The caller holds the lock. */
  Result change(Job job, Plan plan, Repo before, Approval approval, boolean moreFollow) {
    Collection<String> oldTips = moreFollow ? tips(before) : List.of();
    Journal.Recording recording =
        Journal.of(before).begin(attempt(job, plan.risk(), approval.by()), plan);
    String output = "";
    Failure failure = null;
    try {
      output = apply(plan);
    } catch (RuntimeException e) {
      failure = explain(Failure.from(e), before);
    }
    List<String> warnings = new ArrayList<>(plan.warnings());
    try {
      recording.finish(failure);
    } catch (RuntimeException e) {
      warnings.add("The journal could not record how this ended. " + Failure.from(e).getMessage());
    }
    Outcome outcome = null;
    if (failure == null) {
      // The change is made, so Ctrl-C must not hide that now.
      Repo after = before.fresh(new Cancellation());
      try {
        outcome = plan.report().after(after, output);
        warnings.addAll(outcome.warnings());
        if (moreFollow) {
          approval.madeByPlan().addAll(newCommits(after, oldTips));
        }
      } catch (RuntimeException e) {
        failure = Failure.from(e);
      }
    }
    return new Result(
        job.name,
        job.args(),
        plan.risk(),
        recording.id(),
        outcome,
        preview(job),
        warnings,
        failure);
  }

  Result dryRun(Job job) {
    note(job, job.risk(), true, null);
    return unrun(job, null);
  }

  Result refuse(Job job, Failure failure) {
    note(job, job.risk(), false, failure);
    return unrun(job, failure);
  }

  Result skip(Job job, Job cause) {
    return refuse(
        job,
        new Failure(
            ErrorCode.SKIPPED,
            job.name + " did not run, because " + cause.name + " did not succeed.",
            "Deal with that first, then ask again."));
  }

  private static Result unrun(Job job, @Nullable Failure failure) {
    Preview preview = preview(job);
    List<String> warnings = preview == null ? List.of() : preview.warnings();
    return new Result(job.name, job.args(), job.risk(), null, null, preview, warnings, failure);
  }

  private static @Nullable Preview preview(Job job) {
    return job.item().map(item -> new Preview(List.of(item), false)).orElse(null);
  }

  private String apply(Plan plan) {
    StringBuilder output = new StringBuilder();
    for (Step step : plan.steps()) {
      events.running(step);
      output.append(step.action().apply(new GitWriter(context.repo())));
    }
    return output.toString();
  }

  /** Git's exit code does not tell a conflict from another failure, but the index does. */
  private static Failure explain(Failure failure, Repo before) {
    if (failure.code() != ErrorCode.GIT_FAILED) {
      return failure;
    }
    List<String> conflicts;
    try {
      conflicts = before.fresh(new Cancellation()).status().conflicts();
    } catch (Failure unreadable) {
      return failure;
    }
    return conflicts.isEmpty()
        ? failure
        : new Failure(
            ErrorCode.CONFLICTS,
            "Stopped at conflicts in " + Words.list(conflicts, 10) + ".",
            "show_conflicts explains them. Then resolve_conflict and continue_operation, or"
                + " abort_operation to go back.");
  }

  private static Collection<String> tips(Repo repo) {
    Set<String> tips = new HashSet<>(repo.refs().values());
    repo.resolve("HEAD").ifPresent(tips::add);
    return tips;
  }

  /** The keys of commits that a step made, which a later push or reset could not have listed. */
  private static List<String> newCommits(Repo after, Collection<String> oldTips) {
    String known = oldTips.stream().map(tip -> "^" + tip + "\n").collect(Collectors.joining());
    GitCommand made =
        GitCommand.of("rev-list", "--stdin", "HEAD", "--not", "--remotes", "--").input(known);
    return after.attempt(made).out().lines().map(Loss::commitKey).toList();
  }

  private static List<String> warnings(Plan plan, Outcome outcome) {
    return plan.warning(outcome.warnings()).warnings();
  }

  private void note(Job job, Risk risk, boolean dryRun, @Nullable Failure failure) {
    Journal.of(context.repo().fresh(new Cancellation()))
        .note(attempt(job, risk, null), dryRun, failure);
  }

  private Attempt attempt(Job job, Risk risk, @Nullable String approvedBy) {
    Model model = context.model();
    return new Attempt(
        context.caller(),
        context.request(),
        model == null ? null : model.name(),
        job.name,
        job.args(),
        risk,
        approvedBy);
  }
}
