package gitagent.guard;

import gitagent.contract.Check;
import gitagent.contract.Context;
import gitagent.contract.Forecast;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Result;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Step;
import gitagent.contract.Trial;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.rehearsal.Rehearsal;
import gitagent.rehearsal.Stops;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Plans calls one after another on a shadow, each on what those before it leave, and has each
 * checked.
 */
final class Rehearser {
  /**
   * A fetch has been met after a change. It is a read, so it runs first and the rehearsal starts
   * again.
   */
  private static final class FetchFirst extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private final List<Check> checks;
  private final Context context;
  private final Execution execution;
  private final boolean dryRun;
  private final Instant moment;
  private final List<Call> calls;
  private final Map<Integer, Plan> fetches = new HashMap<>();
  private Repo real;

  /** Whether a step so far may change the repository in ways that the shadow does not show. */
  private boolean uncertain;

  /** The plan that is running on the shadow, which a failure there is reported with. */
  private @Nullable Plan performing;

  private @Nullable Forecast forecast;

  Rehearser(
      List<Check> checks,
      Context context,
      Execution execution,
      boolean dryRun,
      Instant moment,
      List<Call> calls) {
    this.checks = checks;
    this.context = context;
    this.execution = execution;
    this.dryRun = dryRun;
    this.moment = moment;
    this.calls = new ArrayList<>(calls);
    real = context.repo().dated(moment);
  }

  /** The view of the real repository that the rehearsal began from. */
  Repo real() {
    return real;
  }

  /**
   * Whether a plan can run at once, with no rehearsal of what follows it. A dry run holds back even
   * a fetch.
   */
  boolean runsUnasked(Plan plan) {
    return dryRun ? plan.steps().isEmpty() : plan.risk() == Risk.READ;
  }

  /** A state for each call. */
  List<CallState> run() {
    return run(this::play);
  }

  /** The same, and takes a {@link #forecast} while the shadow is still there. */
  List<CallState> runAndForecast() {
    return run(
        rehearsal -> {
          rehearsal.takeNotes();
          List<CallState> states = play(rehearsal);
          if (states.stream().noneMatch(CallState.Refused.class::isInstance)) {
            boolean partial =
                uncertain
                    || states.stream()
                        .anyMatch(
                            state ->
                                state instanceof CallState.Deferred later
                                    && !later.call().isRead());
            forecast = rehearsal.forecast(partial).orElse(null);
          }
          return states;
        });
  }

  @Nullable Forecast forecast() {
    return forecast;
  }

  private List<CallState> run(Function<Rehearsal, List<CallState>> play) {
    while (true) {
      try {
        return Rehearsal.run(real, moment, calls.stream().flatMap(Call::words).toList(), play);
      } catch (FetchFirst fetched) {
        real = real.fresh();
      }
    }
  }

  private List<CallState> play(Rehearsal rehearsal) {
    List<CallState> states = new ArrayList<>();
    Context view = context.remembering(new ArrayList<>(context.history()));
    checks.forEach(check -> check.begin(context.request()));
    uncertain = false;
    boolean goesOn = true;
    for (int at = 0; at < calls.size(); at++) {
      Call call = calls.get(at);
      boolean afterDeferred = at > 0 && states.get(at - 1) instanceof CallState.Deferred;
      if (afterDeferred || (goesOn && at > 0 && call.tool().spec().has(Spec.Trait.READS_JOURNAL))) {
        states.add(new CallState.Deferred(call));
      } else if (!goesOn && !call.isRead()) {
        states.add(new CallState.Unreached(call));
      } else if (!goesOn
          || (at > 0 && call.isRead() && !call.tool().spec().has(Spec.Trait.OPEN_WORLD))) {
        states.add(new CallState.Parsed(call));
      } else {
        try {
          performing = null;
          goesOn = rehearse(at, rehearsal, view, states);
        } catch (Failure failure) {
          real.cancellation().check();
          rehearsal.retryIfObjectsWereMissing();
          states.add(
              uncertain
                  ? new CallState.Deferred(call)
                  : new CallState.Refused(
                      call.name(),
                      call,
                      Stops.withRealPaths(failure, rehearsal.result()),
                      performing));
          goesOn = false;
        }
      }
    }
    return states;
  }

  /** Adds the call's state, and says whether the calls after it are to be rehearsed too. */
  private boolean rehearse(int at, Rehearsal rehearsal, Context view, List<CallState> states) {
    Context before = view.at(rehearsal.repo());
    Call call = calls.get(at);
    call.refuseDuringOperation(before.repo());
    Plan plan = fetches.containsKey(at) ? fetches.get(at) : call.plan(before);
    Call pinned = call.pinnedBy(plan);
    if (at == 0 && runsUnasked(plan)) {
      states.add(new CallState.Rehearsed(pinned, SettingWarnings.addedTo(plan, real)));
      return false;
    }
    if (!rehearsal.hasBegun()) {
      calls.set(at, pinned);
      if (!pinned.args().equals(call.args())
          || plan.steps().stream().anyMatch(step -> step.reach() == Step.Reach.REMOTE)) {
        real = rehearsal.lookAgain();
      }
    }
    boolean last = at == calls.size() - 1;
    boolean goesOn = true;
    if (plan.risk() == Risk.READ) {
      fetchFirst(at, pinned, plan);
    } else {
      Plan proposed = plan;
      List<Check.Verdict> verdicts =
          checks.stream().map(check -> check.before(proposed, before)).toList();
      performing = plan;
      PerformedPlan performed = PerformedPlan.of(plan, rehearsal, last);
      performing = null;
      plan = performed.plan().warning(HiddenFilesTaken.warning(performed.plan(), call, real));
      goesOn = !performed.stops();
      boolean unknown =
          plan.steps().stream()
              .anyMatch(
                  step ->
                      step.reach() == Step.Reach.OUTSIDE
                          || (step.trial().kind() == Trial.Kind.IMPOSSIBLE
                              && step.risk() != Risk.READ));
      for (Check.Verdict verdict : verdicts) {
        plan = verdict.after(plan, rehearsal.result());
      }
      uncertain |= unknown;
    }
    calls.set(at, pinned);
    if (goesOn && !last && call.tool().spec().has(Spec.Trait.REMEMBERED)) {
      Outcome outcome = plan.report().after(rehearsal.repo(), "");
      view.history()
          .add(
              new Result(
                  call.name(), call.args(), plan.risk(), null, outcome, null, List.of(), null));
    }
    states.add(new CallState.Rehearsed(pinned, SettingWarnings.addedTo(plan, before.repo())));
    return goesOn;
  }

  private void fetchFirst(int at, Call call, Plan plan) {
    if (plan.steps().stream().noneMatch(step -> step.reach() == Step.Reach.REMOTE)
        || fetches.containsKey(at)) {
      return;
    }
    if (dryRun || uncertain) {
      uncertain = true;
      return;
    }
    fetches.put(at, plan);
    execution.read(new CallState.Parsed(call), plan);
    throw new FetchFirst();
  }
}
