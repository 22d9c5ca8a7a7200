package gitagent.guard;

import gitagent.contract.Check;
import gitagent.contract.Context;
import gitagent.contract.Dialogue;
import gitagent.contract.Outcome;
import gitagent.contract.Preview;
import gitagent.contract.Result;
import gitagent.contract.Risk;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.llm.ToolCall;
import gitagent.text.Json;
import gitagent.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Runs tool calls for one conversation. Every front end's calls pass through {@link #run}. */
public final class Guard {
  private final List<Check> checks;
  private final ConsentAsker asker = new ConsentAsker();

  public Guard(List<Check> checks) {
    this.checks = checks;
  }

  /** Whether the answer "always" is in force. */
  public boolean approvesAlways() {
    return asker.isAlways();
  }

  /** Starts asking again after the answer "always". */
  public void forgetAlways() {
    asker.forget();
  }

  /**
   * Runs the calls as one plan, in order and up to the first failure, and adds each result to the
   * context's history. Every call gets a result.
   */
  public List<Result> run(List<ToolCall> calls, Context context, Channel channel) {
    List<List<CallState>> parsed =
        calls.stream().map(call -> parse(call, context, channel)).toList();
    List<Result> parts =
        new PlanRun(parsed.stream().flatMap(List::stream).toList(), context, channel, checks, asker)
            .run();
    List<Result> results = new ArrayList<>();
    for (int i = 0, from = 0; i < calls.size(); from += parsed.get(i++).size()) {
      results.add(combine(calls.get(i), parts.subList(from, from + parsed.get(i).size())));
    }
    return results;
  }

  /** A call as itself, as the steps of a workflow, or as what a person chooses to make of it. */
  private static List<CallState> parse(ToolCall raw, Context context, Channel channel) {
    // The tool is looked up before the JSON is read, so that a broken change is not taken for a
    // read.
    Call call =
        context.registry().find(raw.name()).map(tool -> new Call(tool, Json.object())).orElse(null);
    try {
      call = Call.parse(raw, context.registry(), context.request().trusted());
      Optional<Dialogue> person = channel.consent().approver().dialogue();
      List<Call> chosen = person.isPresent() ? call.guidedBy(person.get(), context) : List.of(call);
      return chosen.stream()
          .flatMap(each -> each.expand(context).stream())
          .<CallState>map(CallState.Parsed::new)
          .toList();
    } catch (RuntimeException e) {
      return List.of(new CallState.Refused(raw.name(), call, Failure.from(e)));
    }
  }

  /** A call's one result, which for a workflow holds those of its steps. */
  private static Result combine(ToolCall raw, List<Result> parts) {
    if (parts.size() == 1 && parts.get(0).tool().equals(raw.name())) {
      return parts.get(0);
    }
    Failure error =
        parts.stream()
            .map(Result::error)
            .filter(Objects::nonNull)
            .min(Comparator.comparing(failure -> failure.code() == ErrorCode.SKIPPED))
            .orElse(null);
    long done = parts.stream().filter(part -> part.outcome() != null).count();
    boolean dryRun = error == null && done < parts.size();
    Outcome outcome =
        Outcome.of("Ran " + done + " of " + Words.count(parts.size(), "step") + ".")
            .with("steps", parts.stream().map(Result::toJson).toList());
    return new Result(
        raw.name(),
        raw.arguments().isBlank() ? Json.object() : Json.parse(raw.arguments()),
        parts.stream().map(Result::risk).reduce(Risk.READ, Risk::max),
        parts.stream().map(Result::operation).filter(Objects::nonNull).findFirst().orElse(null),
        dryRun ? null : outcome,
        new Preview(
            parts.stream()
                .map(Result::preview)
                .filter(Objects::nonNull)
                .flatMap(preview -> preview.items().stream())
                .toList(),
            false),
        parts.stream().flatMap(part -> part.warnings().stream()).distinct().toList(),
        error,
        error != null && parts.stream().anyMatch(Result::dryRun));
  }
}
