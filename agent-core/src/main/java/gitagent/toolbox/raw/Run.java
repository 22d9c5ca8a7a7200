package gitagent.toolbox.raw;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.Operation;
import gitagent.git.Repo;
import gitagent.text.Json;
import gitagent.text.Words;
import gitagent.tool.Arguments;
import gitagent.tool.Context;
import gitagent.tool.Forecast;
import gitagent.tool.Plan;
import gitagent.tool.Risk;
import gitagent.tool.Scope;
import gitagent.tool.Spec;
import gitagent.tool.Step;
import gitagent.tool.Tool;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One call of run_git, and the ways in which a rule can end it.
 *
 * @param forecast set when other changes come first, so that the plan is only shown
 */
record Run(Line line, Context context, @Nullable Forecast forecast) {
  Repo repo() {
    return context.repo();
  }

  Pathspecs pathspecs() {
    return new Pathspecs(repo().layout());
  }

  /** A command that only reads. It runs now, unless one of its options is in doubt. */
  Plan read(GitCommand command) {
    return read(command, UnaryOperator.identity());
  }

  Plan read(GitCommand command, UnaryOperator<String> filter) {
    Reading reading = new Reading(command, filter);
    if (forecast == null && line.doubtful().isEmpty()) {
      return Plan.answer(reading.outcome(repo()));
    }
    return change(Step.of("Show " + command.display(), reading).rated(Risk.READ));
  }

  /** A change, which is destructive if one of its options is in doubt. */
  Plan change(Step step) {
    String command = String.join(" && ", step.action().commands());
    List<String> doubtful = line.doubtful();
    Plan plan =
        Plan.of(
            doubtful.isEmpty() ? step : step.rated(Risk.DESTRUCTIVE),
            (after, output) -> Reading.outcome(command, 0, output));
    if (step.reach() == Step.Reach.OUTSIDE) {
      plan =
          plan.warning(List.of("This goes beyond the snapshot, so undo may not take it all back."));
    }
    return doubtful.isEmpty()
        ? plan
        : plan.warning(
            List.of(
                Words.list(doubtful, 5)
                    + ": an abbreviated or unknown option counts as destructive."));
  }

  /** A change to the work tree, where an unknown option could remove any file. */
  Plan changeFiles(Step step) {
    return change(line.unknown().isEmpty() ? step : step.touching(everything()));
  }

  static Scope everything() {
    return Scope.paths(List.of(".")).withIgnored();
  }

  /** Hands over to the typed tool that does this with more care. */
  Plan handTo(String name, @Nullable Object... arguments) {
    if (!line.doubtful().isEmpty()) {
      throw Line.refusal(
          Words.list(line.doubtful(), 5) + " is abbreviated or unknown.", "Use " + name + ".");
    }
    return planWith(context.registry().find(name).orElseThrow(), Json.object(arguments));
  }

  private <A extends Record> Plan planWith(Tool<A> tool, JsonNode arguments) {
    if (!tool.spec().has(Spec.Trait.DURING_OPERATION)) {
      requireNoOperation();
    }
    A bound = Arguments.bind(tool.spec(), arguments, repo().layout());
    Plan plan =
        forecast == null ? tool.plan(bound, context) : tool.sketch(bound, context, forecast);
    // What that tool pinned are not arguments of run_git.
    return new Plan(
        plan.steps(), plan.report(), plan.warnings(), plan.findings(), Map.of(), plan.landsOn());
  }

  void requireNoOperation(Operation... except) {
    Operation operation = repo().operation().orElse(null);
    if (operation != null && !List.of(except).contains(operation)) {
      throw new Failure(
          ErrorCode.OPERATION_IN_PROGRESS,
          "A " + operation.id() + " is under way, so git " + line.name() + " cannot run.",
          "Finish it with continue_operation or leave it with abort_operation.");
    }
  }

  /** The branch that will be checked out when this runs. */
  Optional<String> branch() {
    return forecast == null ? repo().branch() : Optional.ofNullable(forecast.branch());
  }

  /** The commit that a revision names, where "-" is the previous branch. */
  String commit(String revision) {
    return repo().require(revision.equals("-") ? "@{-1}" : revision);
  }
}
