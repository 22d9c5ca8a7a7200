package gitagent.guard.gate;

import gitagent.contract.Check;
import gitagent.contract.Context;
import gitagent.contract.Effect;
import gitagent.contract.Finding;
import gitagent.contract.Plan;
import gitagent.git.Commit;
import gitagent.git.Repo;
import gitagent.git.StoppedRebase;
import gitagent.message.MessageRules;
import gitagent.patch.Patch;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The gates on the commits that a plan makes or pushes, whichever tool it came from. */
public final class Gates implements Check {
  @Override
  public Verdict before(Plan plan, Context context) {
    plan.steps()
        .forEach(step -> step.messages().forEach(message -> MessageRules.judge(message, context)));
    List<String> replaying =
        new ArrayList<>(
            StoppedRebase.of(context.repo()).map(StoppedRebase::commits).orElse(List.of()));
    return (rehearsed, result) -> {
      List<Finding> found = new ArrayList<>();
      for (Effect effect : rehearsed.effects()) {
        found.addAll(inNewCommits(effect, replaying, result));
      }
      Findings outgoing = new Findings(Set.of());
      rehearsed.steps().stream()
          .flatMap(step -> step.pushes().stream())
          .filter(push -> push.commit() != null)
          .forEach(
              push ->
                  inspectLog(
                      List.of(push.commit(), "--not", "--remotes=" + push.remote()),
                      result,
                      outgoing));
      return rehearsed.finding(found).finding(outgoing.all());
    };
  }

  /**
   * What a rewrite only carries over from the commits that it replaces is in the history already.
   */
  private static List<Finding> inNewCommits(Effect effect, List<String> replaying, Repo result) {
    if (effect.made().isEmpty() || !effect.head().changes()) {
      return List.of();
    }
    List<String> made = effect.made().stream().map(Commit::hash).toList();
    List<String> replaced =
        Stream.concat(effect.left().stream().map(Commit::hash), replaying.stream()).toList();
    Findings findings = inspect(made, Set.of(), result);
    return findings.all().isEmpty() || replaced.isEmpty()
        ? findings.all()
        : inspect(made, inspect(replaced, Set.of(), result).ids(), result).all();
  }

  private static Findings inspect(List<String> commits, Set<String> known, Repo repo) {
    Findings findings = new Findings(known);
    Inspection.run(Patch.ofCommits(commits), repo, findings);
    return findings;
  }

  /** The findings in the commits that these arguments of {@code git log} list. */
  static void inspectLog(List<String> revisions, Repo repo, Findings findings) {
    Inspection.run(Patch.ofLog(revisions), repo, findings);
  }
}
