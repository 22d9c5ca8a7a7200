package gitagent.guard;

import gitagent.error.Failure;
import gitagent.journal.Journal;
import gitagent.tool.Context;
import gitagent.tool.Forecast;
import gitagent.tool.Plan;
import gitagent.tool.Preview;
import gitagent.tool.Result;
import gitagent.tool.Risk;
import gitagent.tool.Step;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One plan, from its preview to its last step. */
final class PlanRun {
  private final List<Job> jobs;
  private final Context context;
  private final Channel channel;
  private final Assessor assessor;
  private final Asker asker;
  private final Overrules overrules;
  private final Execution execution;
  private @Nullable Approval approval;

  PlanRun(List<Job> jobs, Context context, Channel channel, Assessor assessor, Asker asker) {
    this.jobs = jobs;
    this.context = context;
    this.channel = channel;
    this.assessor = assessor;
    this.asker = asker;
    overrules = new Overrules(context.repo().layout());
    execution = new Execution(context, channel.events());
  }

  void run() {
    // One malformed call spoils the plan: running the calls before it would do half a request.
    Job stopped = jobs.stream().filter(job -> job.refusal != null).findFirst().orElse(null);
    for (int i = 0; i < jobs.size(); i++) {
      Job job = jobs.get(i);
      Result result;
      if (job.refusal != null) {
        result = execution.refuse(job, job.refusal);
      } else if (stopped != null) {
        result = execution.skip(job, stopped);
      } else {
        result = attempt(job, jobs.subList(i, jobs.size()));
        stopped = result.ok() ? null : job;
      }
      job.result = result;
      context.history().add(result);
      channel.events().finished(result);
    }
  }

  private Result attempt(Job job, List<Job> rest) {
    try {
      channel.cancellation().check();
      return guarded(job, rest);
    } catch (RuntimeException e) {
      return execution.refuse(job, Failure.from(e));
    }
  }

  /** Plan, assess, preview, ask, lock, assess again, snapshot, apply, record. */
  private Result guarded(Job job, List<Job> rest) {
    boolean dryRun = channel.consent().dryRun();
    if (dryRun && approval != null) {
      return execution.dryRun(job);
    }

    Journal journal = Journal.of(context.repo());
    while (true) {
      Context view = now();
      long mark = journal.mark();
      Plan current = null;
      if (approval == null || job.shown == null) {
        Plan plan = assessor.assess(call(job), view);
        // A dry run holds back even a fetch.
        if (dryRun ? plan.steps().isEmpty() : plan.risk() == Risk.READ) {
          return execution.read(job, plan);
        }
        approval = agree(plan, rest);
        if (dryRun) {
          return execution.dryRun(job);
        }
        current = rest.size() == 1 && waitedForNobody(plan, approval) ? plan : null;
      }
      try (Journal.Lock unused = journal.lock()) {
        if (current != null && journal.isQuietSince(mark)) {
          return execution.change(job, current, view.repo(), approval, false);
        }
        Context locked = now();
        Plan plan = assessor.assess(call(job), locked);
        if (plan.risk() == Risk.READ) {
          return execution.read(job, plan);
        }
        if (approval.covers(plan, withOverruled(job, plan), job.exact)) {
          plan.findings().forEach(overrules::add);
          return execution.change(job, plan, locked.repo(), approval, rest.size() > 1);
        }
      }
      // Asked outside the lock, so that a person who walks away holds nobody up.
      job.shown = null;
    }
  }

  /** Only a wait for a person, a model or a remote can make a plan stale. */
  private static boolean waitedForNobody(Plan plan, Approval approval) {
    return !approval.by().equals(Asker.PERSON)
        && plan.findings().isEmpty()
        && plan.pinned().isEmpty()
        && plan.steps().stream().allMatch(step -> step.reach() == Step.Reach.LOCAL);
  }

  /** Shows this call's plan with sketches of those after it, and asks once for them all. */
  private Approval agree(Plan first, List<Job> rest) {
    Job job = rest.get(0);
    job.call = call(job).pinnedBy(first);
    job.shown = first;
    job.exact = true;
    if (rest.size() > 1) {
      Context view = now();
      Forecast forecast =
          new Forecast(view.repo().branch().orElse(null), null, List.of())
              .after(job.name, first.landsOn());
      for (Job later : rest.subList(1, rest.size())) {
        if (!call(later).isRead()) {
          later.shown = assessor.sketch(call(later), view, forecast);
          later.call = call(later).pinnedBy(later.shown);
          forecast = forecast.after(later.name, later.shown.landsOn());
        }
      }
    }
    Preview preview =
        new Preview(rest.stream().flatMap(each -> each.item().stream()).toList(), approval != null);
    channel.events().previewed(preview);
    String by = channel.consent().dryRun() ? "" : asker.ask(preview, channel, overrules);
    return new Approval(by, new HashSet<>());
  }

  /** What was shown of a job, plus the findings that need no showing since they are overruled. */
  private Plan withOverruled(Job job, Plan now) {
    return Objects.requireNonNull(job.shown)
        .finding(
            now.findings().stream()
                .filter(finding -> Asker.isOverruled(finding, channel.consent(), overrules))
                .toList());
  }

  private Context now() {
    return context.at(context.repo().fresh());
  }

  private static Call call(Job job) {
    return Objects.requireNonNull(job.call);
  }
}
