package gitagent.guard;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Preview;
import gitagent.contract.Risk;
import gitagent.contract.Step;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.text.Json;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a call stands on its way through the guard. A change goes from parsed to rehearsed,
 * approved and cleared, and only a cleared call can be run.
 */
sealed interface CallState {
  /** Null for a call that names no tool. */
  @Nullable Call call();

  /** Its plan as the person sees it; null until there is one. */
  default @Nullable Plan shown() {
    return null;
  }

  /** The plan that its result names, which a call that cannot run has too. */
  default @Nullable Plan reported() {
    return shown();
  }

  default String name() {
    return Objects.requireNonNull(call()).name();
  }

  default JsonNode args() {
    Call call = call();
    return call == null ? Json.object() : call.args();
  }

  default Risk risk() {
    Plan plan = reported();
    Call call = call();
    return plan != null ? plan.risk() : call == null ? Risk.READ : call.tool().spec().usual();
  }

  /** Its part of a preview, if it has steps to show. */
  default Optional<Preview.Item> item() {
    return itemOf(shown());
  }

  default Optional<Preview.Item> reportedItem() {
    return itemOf(reported());
  }

  private Optional<Preview.Item> itemOf(@Nullable Plan given) {
    return Optional.ofNullable(given)
        .filter(plan -> !plan.steps().isEmpty())
        .map(plan -> new Preview.Item(name(), args(), plan));
  }

  /** Stands for a call that has not been planned. */
  private static Plan later(Call call, String fate, Risk risk) {
    String args = call.args().isEmpty() ? "" : " " + Json.write(call.args());
    Step step = Step.git("Then " + call.name() + args + ", " + fate);
    return Plan.of(step.rated(risk), (repo, output) -> Outcome.of(""));
  }

  /** Its arguments are valid, and nothing more is known. */
  record Parsed(Call call) implements CallState {}

  /** It is malformed, or its rehearsal failed. Nothing of its plan runs. */
  record Refused(String name, @Nullable Call call, Failure reason, @Nullable Plan reported)
      implements CallState {
    Refused(String name, @Nullable Call call, Failure reason) {
      this(name, call, reason, null);
    }
  }

  /** It is a change that follows a call that will stop or fail, so no yes covers it. */
  record Unreached(Call call) implements CallState {
    @Override
    public Plan reported() {
      return later(call, "which is not reached", call.tool().spec().usual());
    }
  }

  /**
   * It follows a step whose result cannot be known, so it is rehearsed and asked about in its turn.
   */
  record Deferred(Call call) implements CallState {
    @Override
    public Plan shown() {
      return later(
          call,
          "which is shown and asked about once the steps above have run",
          call.isRead() ? Risk.READ : Risk.WRITE);
    }
  }

  /** Its plan has run on the shadow and passed the checks. */
  record Rehearsed(Call call, Plan shown) implements CallState {}

  /**
   * A person or a flag has agreed to its plan.
   *
   * @param by how the journal names that consent
   * @param moment the date that its commits were rehearsed with
   */
  record Approved(Call call, Plan shown, String by, Instant moment) implements CallState {}

  /**
   * Under the lock, its plan has been found to be still within the yes.
   *
   * @param repo the view that the plan was rehearsed from
   */
  record Cleared(Approved approved, Plan plan, Repo repo) implements CallState {
    @Override
    public Call call() {
      return approved.call();
    }

    @Override
    public Plan shown() {
      return approved.shown();
    }
  }
}
