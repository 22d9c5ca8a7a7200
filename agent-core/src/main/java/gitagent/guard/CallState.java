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

  default String name() {
    return Objects.requireNonNull(call()).name();
  }

  default JsonNode args() {
    Call call = call();
    return call == null ? Json.object() : call.args();
  }

  default Risk risk() {
    Plan plan = shown();
    Call call = call();
    return plan != null ? plan.risk() : call == null ? Risk.READ : call.tool().spec().usual();
  }

  /** Its part of a preview, if it has steps to show. */
  default Optional<Preview.Item> item() {
    return Optional.ofNullable(shown())
        .filter(plan -> !plan.steps().isEmpty())
        .map(plan -> new Preview.Item(name(), args(), plan));
  }

  /** Its arguments are valid, and nothing more is known. */
  record Parsed(Call call) implements CallState {}

  /** It is malformed, or its rehearsal failed. Nothing of its plan runs. */
  record Refused(String name, @Nullable Call call, Failure reason) implements CallState {}

  /**
   * It follows a step whose result cannot be known, so it is rehearsed and asked about in its turn.
   */
  record Deferred(Call call) implements CallState {
    @Override
    public Plan shown() {
      String args = call.args().isEmpty() ? "" : " " + Json.write(call.args());
      Step later =
          Step.git(
              "Then "
                  + call.name()
                  + args
                  + ", which is shown and asked about once the steps above have run");
      return Plan.of(
          later.rated(call.isRead() ? Risk.READ : Risk.WRITE), (repo, output) -> Outcome.of(""));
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
