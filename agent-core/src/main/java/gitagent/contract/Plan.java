package gitagent.contract;

import gitagent.git.Repo;
import gitagent.git.RepoPath;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What one call would do.
 *
 * @param pinned arguments that the tool chose, such as a generated message; the guard adds them to
 *     the call when it plans again, so that what runs is what was shown
 */
public record Plan(
    List<Step> steps,
    Report report,
    List<String> warnings,
    List<Finding> findings,
    Map<String, String> pinned) {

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
    return new Plan(steps, report, List.of(), List.of(), Map.of());
  }

  public Plan withSteps(List<Step> other) {
    return new Plan(other, report, warnings, findings, pinned);
  }

  public Plan warning(List<String> more) {
    List<String> all = Stream.concat(warnings.stream(), more.stream()).distinct().toList();
    return new Plan(steps, report, all, findings, pinned);
  }

  public Plan finding(List<Finding> more) {
    List<Finding> all = Stream.concat(findings.stream(), more.stream()).distinct().toList();
    return new Plan(steps, report, warnings, all, pinned);
  }

  public Plan pinning(String argument, String value) {
    Map<String, String> all = new HashMap<>(pinned);
    all.put(argument, value);
    return new Plan(steps, report, warnings, findings, all);
  }

  public Risk risk() {
    return steps.stream().map(Step::risk).reduce(Risk.READ, Risk::max);
  }

  /** The paths that a snapshot must hold before it runs. */
  public Set<RepoPath> touched() {
    return steps.stream().flatMap(step -> step.touched().stream()).collect(Collectors.toSet());
  }

  public List<Effect> effects() {
    return steps.stream().flatMap(step -> Stream.ofNullable(step.effect())).toList();
  }
}
