package gitagent.tool;

import gitagent.git.Repo;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one call would do.
 *
 * @param pinned arguments that the tool chose, such as a generated message; the guard adds them to
 *     the call when it plans again, so that what runs is what was shown
 * @param landsOn the branch that it switches to, for the previews of later calls
 */
public record Plan(
    List<Step> steps,
    Report report,
    List<String> warnings,
    List<Finding> findings,
    Map<String, String> pinned,
    @Nullable String landsOn) {

  /** Reads the outcome once the steps have run. */
  public interface Report {
    Outcome after(Repo repo, String output);
  }

  /** A read, or a change with nothing left to do. */
  public static Plan answer(Outcome outcome) {
    return of(List.of(), (repo, output) -> outcome);
  }

  public static Plan of(Step step, Report report) {
    return of(List.of(step), report);
  }

  public static Plan of(List<Step> steps, Report report) {
    return new Plan(steps, report, List.of(), List.of(), Map.of(), null);
  }

  /** Steps that are only shown, for {@link Tool#sketch}. */
  public static Plan sketch(Step... steps) {
    return of(List.of(steps), (repo, output) -> Outcome.of(""));
  }

  public Plan withSteps(List<Step> other) {
    return new Plan(other, report, warnings, findings, pinned, landsOn);
  }

  public Plan warning(List<String> more) {
    List<String> all = Stream.concat(warnings.stream(), more.stream()).distinct().toList();
    return new Plan(steps, report, all, findings, pinned, landsOn);
  }

  public Plan finding(List<Finding> more) {
    List<Finding> all = Stream.concat(findings.stream(), more.stream()).distinct().toList();
    return new Plan(steps, report, warnings, all, pinned, landsOn);
  }

  public Plan pinning(String argument, String value) {
    Map<String, String> all = new HashMap<>(pinned);
    all.put(argument, value);
    return new Plan(steps, report, warnings, findings, all, landsOn);
  }

  public Plan landingOn(String branch) {
    return new Plan(steps, report, warnings, findings, pinned, branch);
  }

  public Risk risk() {
    return steps.stream().map(Step::risk).reduce(Risk.READ, Risk::max);
  }

  public Scope scope() {
    return steps.stream().map(Step::scope).reduce(Scope.NONE, Scope::plus);
  }

  public List<Intent> intents() {
    return steps.stream().flatMap(step -> step.intents().stream()).toList();
  }
}
