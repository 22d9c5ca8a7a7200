package gitagent.guard;

import gitagent.contract.Effect;
import gitagent.contract.Plan;
import gitagent.contract.Step;
import gitagent.git.RepoPath;
import gitagent.patch.FileChange;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Whether a yes still covers a plan that has been rehearsed again. */
final class Coverage {
  private Coverage() {}

  /** After a wait, the plan must be the same in every command, file and commit. */
  static boolean isSame(List<CallState> shown, List<CallState> now) {
    return shown.stream()
        .map(Coverage::content)
        .toList()
        .equals(now.stream().map(Coverage::content).toList());
  }

  private static List<?> content(CallState state) {
    Plan plan = state.shown();
    return plan == null
        ? List.of(state instanceof CallState.Refused)
        : List.of(
            plan.findings(),
            plan.steps().stream()
                .map(
                    step ->
                        List.of(
                            step.action().commands(),
                            step.risk(),
                            step.losses(),
                            step.shown(),
                            step.pushes(),
                            Optional.ofNullable(step.effect()).map(Effect::net)))
                .toList());
  }

  /**
   * Once earlier steps have run, a hook or a signature may rightly have changed ids and contents.
   * The yes holds unless the step would now lose, publish or change something that was not shown.
   */
  static boolean isWithin(Plan shown, Plan now) {
    return now.risk().compareTo(shown.risk()) <= 0 && claims(shown).containsAll(claims(now));
  }

  /** The paths that a plan would now commit with content that was not shown. */
  static List<String> committedDifferently(Plan shown, Plan now) {
    Set<FileChange> known = new HashSet<>();
    shown.effects().forEach(effect -> known.addAll(effect.committed()));
    return now.effects().stream()
        .flatMap(effect -> effect.committed().stream())
        .filter(file -> !known.contains(file))
        .map(FileChange::path)
        .toList();
  }

  private static Set<Object> claims(Plan plan) {
    Set<Object> claims = new HashSet<>();
    plan.findings().forEach(finding -> claims.add(List.of("finding", finding.id())));
    for (Step step : plan.steps()) {
      claims.add(step.reach());
      step.losses().forEach(loss -> claims.add(List.of("loss", loss.key())));
      step.shown().forEach(key -> claims.add(List.of("shown", key)));
      step.pushes()
          .forEach(push -> claims.add(List.of(push.remote(), push.ref(), push.commit() == null)));
    }
    for (Effect effect : plan.effects()) {
      claims.addAll(effect.refs().keySet());
      claims.add(Optional.ofNullable(effect.head().to().ref()));
      claims.addAll(effect.index().keySet());
      claims.addAll(effect.net().files().keySet());
      effect.committed().forEach(file -> claims.add(RepoPath.of(file.path())));
      effect.conflicts().forEach(path -> claims.add(List.of("conflict", path)));
    }
    return claims;
  }
}
