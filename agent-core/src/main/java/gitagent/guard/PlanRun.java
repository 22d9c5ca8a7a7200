package gitagent.guard;

import gitagent.contract.Caller;
import gitagent.contract.Check;
import gitagent.contract.Context;
import gitagent.contract.Plan;
import gitagent.contract.Preview;
import gitagent.contract.Result;
import gitagent.contract.Risk;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.guard.CallState.Approved;
import gitagent.guard.CallState.Cleared;
import gitagent.guard.CallState.Refused;
import gitagent.guard.CallState.Rehearsed;
import gitagent.journal.Journal;
import gitagent.text.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes the calls of one plan through their states, from the rehearsal to the last result. */
final class PlanRun {
  private final List<CallState> states;
  private final Context context;
  private final Channel channel;
  private final List<Check> checks;
  private final ConsentAsker asker;
  private final Overrules overrules;
  private final Execution execution;
  private final Journal journal;
  private boolean previewed;

  PlanRun(
      List<CallState> calls,
      Context context,
      Channel channel,
      List<Check> checks,
      ConsentAsker asker) {
    states = new ArrayList<>(calls);
    this.context = context;
    this.channel = channel;
    this.checks = checks;
    this.asker = asker;
    overrules = new Overrules(context.repo().layout());
    execution = new Execution(context, channel.events());
    journal = Journal.of(context.repo());
  }

  List<Result> run() {
    List<Result> results = new ArrayList<>();
    String failed = null;
    for (int at = 0; at < states.size(); at++) {
      Result result =
          failed == null || states.get(at) instanceof Refused
              ? attempt(at)
              : execution.skip(states.get(at), failed + " did not succeed");
      failed =
          failed != null || result.ok() || result.failedWith(ErrorCode.SKIPPED)
              ? failed
              : result.tool();
      result = result.inDryRun(channel.consent().dryRun() && result.preview() != null);
      results.add(result);
      context.history().add(result);
      channel.events().finished(result);
    }
    return results;
  }

  private Result attempt(int at) {
    try {
      Result result = null;
      while (result == null) {
        result = advance(at);
      }
      return result;
    } catch (RuntimeException e) {
      return execution.refuse(states.get(at), Failure.from(e));
    }
  }

  /** Takes a call one stage on, and gives its result once it has one. */
  private @Nullable Result advance(int at) {
    CallState state = states.get(at);
    if (state instanceof Refused refused) {
      return execution.refuse(refused, refused.reason());
    }
    // Running the calls before one that will fail would do half a request.
    for (CallState later : rest(at)) {
      if (later instanceof Refused) {
        return execution.skip(state, later.name() + " would fail");
      }
    }
    channel.cancellation().check();
    if (channel.consent().dryRun() && previewed) {
      return execution.dryRun(state);
    }
    return state instanceof Approved approved ? runApproved(at, approved) : rehearseAndAsk(at);
  }

  /** Rehearses all that is left of the plan, shows it, asks once, and runs its first call. */
  private @Nullable Result rehearseAndAsk(int at) {
    long mark = journal.mark();
    Instant moment = Instant.now();
    Rehearser rehearser = rehearser(rest(at), moment);
    List<CallState> shown =
        channel.events().wantsForecast() ? rehearser.runAndForecast() : rehearser.run();
    if (shown.get(0) instanceof Rehearsed first && rehearser.runsUnasked(first.shown())) {
      return execution.read(first, first.shown());
    }
    boolean revised = states.get(at) instanceof Rehearsed;
    Collections.copy(rest(at), shown);
    if (shown.stream().anyMatch(Refused.class::isInstance)) {
      return null;
    }
    Preview preview =
        new Preview(
            shown.stream().flatMap(state -> state.item().stream()).toList(),
            revised,
            rehearser.forecast());
    previewed = true;
    channel.events().previewed(preview);
    if (channel.consent().dryRun()) {
      return null;
    }
    // The question is asked outside the lock, so that a person who walks away holds nobody up.
    String by = asker.ask(preview, askingAbout(preview), overrules);
    try (Journal.Lock unused = journal.lock()) {
      boolean waited =
          by.equals(ConsentAsker.PERSON)
              || !preview.findings().isEmpty()
              || !journal.isQuietSince(mark);
      Rehearser latest = waited ? rehearser(shown, moment) : rehearser;
      List<CallState> now = waited ? latest.run() : shown;
      if (waited && !Coverage.isSame(shown, now)) {
        return null;
      }
      rest(at)
          .replaceAll(
              state ->
                  state instanceof Rehearsed call
                      ? new Approved(call.call(), call.shown(), by, moment)
                      : state);
      return change(
          new Cleared((Approved) states.get(at), ((Rehearsed) now.get(0)).shown(), latest.real()));
    }
  }

  /**
   * A person's rewrite of their own branch gets one question, the one that names the loss. It is
   * destructive, so the level given here cannot let it run unasked.
   */
  private Channel askingAbout(Preview preview) {
    return context.caller().kind() == Caller.Kind.PERSON
            && !channel.consent().level().covers(Consent.Level.WRITES)
            && OwnRewrite.isAllOf(preview, context.repo().fresh())
        ? new Channel(
            channel.consent().raisedTo(Consent.Level.WRITES),
            channel.events(),
            channel.cancellation())
        : channel;
  }

  /** Runs a later call of an approved plan, once a rehearsal from where things now stand agrees. */
  private @Nullable Result runApproved(int at, Approved approved) {
    if (approved.shown().risk() == Risk.READ && !approved.shown().steps().isEmpty()) {
      return execution.read(approved, approved.shown());
    }
    try (Journal.Lock unused = journal.lock()) {
      Rehearser rehearser = rehearser(List.of(approved), approved.moment());
      CallState now = rehearser.run().get(0);
      if (now instanceof Rehearsed call && call.shown().risk() == Risk.READ) {
        return execution.read(approved, call.shown());
      } else if (now instanceof Rehearsed call
          && Coverage.isWithin(approved.shown(), call.shown())) {
        return change(new Cleared(approved, call.shown(), rehearser.real()));
      }
      states.set(at, now);
      return null;
    }
  }

  private Result change(Cleared call) {
    call.plan().findings().forEach(overrules::add);
    return execution.change(call, () -> afterChecks(call));
  }

  /** A check may write files, which must not reach the commit unshown or past the gates. */
  private Cleared afterChecks(Cleared call) {
    Rehearser rehearser = rehearser(List.of(call), call.approved().moment());
    CallState state = rehearser.run().get(0);
    if (state instanceof Refused refused) {
      throw refused.reason();
    }
    Plan now = ((Rehearsed) state).shown();
    if (Coverage.isWithin(call.plan(), now)) {
      return new Cleared(call.approved(), now, rehearser.real());
    }
    List<String> changed = Coverage.committedDifferently(call.plan(), now);
    throw new Failure(
        ErrorCode.CHANGED_SINCE,
        "A check changed "
            + (changed.isEmpty() ? "the repository" : Words.list(changed, 10))
            + " after the preview, so nothing was committed.",
        "Look at what it wrote, then ask again for a new preview.");
  }

  private List<CallState> rest(int at) {
    return states.subList(at, states.size());
  }

  private Rehearser rehearser(List<CallState> calls, Instant moment) {
    return new Rehearser(
        checks,
        context,
        execution,
        channel.consent().dryRun(),
        moment,
        calls.stream().map(state -> Objects.requireNonNull(state.call())).toList());
  }
}
