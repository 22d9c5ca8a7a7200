package gitagent.guard;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.error.Failure;
import gitagent.llm.ToolCall;
import gitagent.text.Json;
import gitagent.text.Words;
import gitagent.tool.Context;
import gitagent.tool.Outcome;
import gitagent.tool.Plan;
import gitagent.tool.Preview;
import gitagent.tool.Result;
import gitagent.tool.Risk;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One call's way through a plan: what was shown of it, and how it ended. */
final class Job {
  final String name;
  @Nullable Call call;

  /** Why it cannot run, if that is known before the plan starts. */
  @Nullable Failure refusal;

  /** Its plan as previewed; null for a read. */
  @Nullable Plan shown;

  /** Whether the preview was a full plan and not a sketch. */
  boolean exact;

  @Nullable Result result;

  private Job(String name) {
    this.name = name;
  }

  /** The jobs of a call: one, or a composite's steps. */
  static List<Job> validate(ToolCall raw, Context context) {
    Job refused = new Job(raw.name());
    try {
      // Known before the JSON is read, so that a broken change is not taken for a read.
      refused.call =
          context
              .registry()
              .find(raw.name())
              .map(tool -> new Call(tool, Json.object()))
              .orElse(null);
      refused.call = Call.parse(raw, context.registry(), context.request().trusted());
      List<Job> jobs = new ArrayList<>();
      for (Call call : refused.call.expand(context)) {
        Job job = new Job(call.name());
        job.call = call;
        jobs.add(job);
      }
      return jobs;
    } catch (RuntimeException e) {
      refused.refusal = Failure.from(e);
      return List.of(refused);
    }
  }

  JsonNode args() {
    return call == null ? Json.object() : call.args();
  }

  Risk risk() {
    return shown != null ? shown.risk() : call == null ? Risk.READ : call.tool().spec().usual();
  }

  /** Its part of a preview, if it has steps to show. */
  Optional<Preview.Item> item() {
    return Optional.ofNullable(shown)
        .filter(plan -> !plan.steps().isEmpty())
        .map(plan -> new Preview.Item(name, args(), plan));
  }

  /** A call's one result, which for a composite holds those of its steps. */
  static Result combine(ToolCall raw, List<Job> jobs) {
    List<Result> parts = jobs.stream().map(job -> Objects.requireNonNull(job.result)).toList();
    if (parts.size() == 1 && parts.get(0).tool().equals(raw.name())) {
      return parts.get(0);
    }
    Failure error =
        parts.stream().map(Result::error).filter(Objects::nonNull).findFirst().orElse(null);
    long done = parts.stream().filter(part -> part.outcome() != null).count();
    boolean dryRun = error == null && done < parts.size();
    Outcome outcome =
        Outcome.of(
            "Ran " + done + " of " + Words.count(parts.size(), "step") + ".",
            "steps",
            parts.stream().map(Result::toJson).toList());
    return new Result(
        raw.name(),
        raw.arguments().isBlank() ? Json.object() : Json.parse(raw.arguments()),
        parts.stream().map(Result::risk).reduce(Risk.READ, Risk::max),
        parts.stream().map(Result::operation).filter(Objects::nonNull).findFirst().orElse(null),
        dryRun ? null : outcome,
        new Preview(jobs.stream().flatMap(job -> job.item().stream()).toList(), false),
        parts.stream().flatMap(part -> part.warnings().stream()).distinct().toList(),
        error);
  }
}
