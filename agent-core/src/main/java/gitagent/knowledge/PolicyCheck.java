package gitagent.knowledge;

import gitagent.contract.Caller;
import gitagent.contract.Check;
import gitagent.contract.Context;
import gitagent.contract.Effect;
import gitagent.contract.Plan;
import gitagent.contract.Request;
import gitagent.contract.Step;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Holds every plan to the user's and the team's policy. */
public final class PolicyCheck implements Check {
  private final CheckRuns runs = new CheckRuns();

  @Override
  public void begin(Request request) {
    runs.begin(request.id());
  }

  @Override
  public Verdict before(Plan plan, Context context) {
    View view = View.of(context);
    Rules rules = Rules.of(context.repo(), view);
    PolicyJudge judge = PolicyJudge.of(rules, context.repo());
    return (rehearsed, result) -> {
      rehearsed.steps().forEach(step -> judge.judge(step, result));
      Plan checked = withChecks(rehearsed, view, rules);
      if (context.caller().kind() == Caller.Kind.UNATTENDED) {
        Permissions.now(context.repo()).require(checked);
      }
      return checked.withSteps(
          checked.steps().stream()
              .map(step -> runs.watching(runs.unlessPassed(step), rules.policy().checks()))
              .toList());
    };
  }

  /** The checks go first, so that one that fails leaves nothing half done. */
  private static Plan withChecks(Plan plan, View view, Rules rules) {
    if (plan.effects().stream().noneMatch(Effect::commitsWork)) {
      return plan;
    }
    List<Step> checks =
        rules.policy().checks().stream()
            .map(
                name ->
                    Script.find(view, name, List.of(), Map.of(), true)
                        .step(
                            "Run the check "
                                + name
                                + ", which the policy asks for before a commit"))
            .toList();
    Plan checked =
        checks.isEmpty()
            ? plan
            : plan.withSteps(Stream.concat(checks.stream(), plan.steps().stream()).toList())
                .warning(List.of(Script.WARNING));
    return rules.unaccepted().isEmpty()
        ? checked
        : checked.warning(
            List.of(
                "The team's policy has checks that you have not accepted, so they do not run. `git-agent state review` shows them."));
  }
}
