package gitagent.tools.branch;

import gitagent.contract.Context;
import gitagent.contract.NoArguments;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Tool;
import gitagent.git.Commit;
import java.util.Optional;

public final class CurrentBranch implements Tool<NoArguments> {
  @Override
  public Spec<NoArguments> spec() {
    return Spec.of(
        "current_branch",
        "The branch that is checked out.",
        NoArguments.class,
        Risk.READ,
        Spec.Trait.EVERYDAY);
  }

  @Override
  public Plan plan(NoArguments args, Context context) {
    Optional<String> branch = context.repo().branch();
    Optional<String> head = context.repo().resolve("HEAD");
    String summary =
        branch
            .map(name -> "On " + name + (head.isEmpty() ? ", with no commit yet." : "."))
            .orElseGet(
                () ->
                    "On no branch: HEAD is detached at "
                        + Commit.abbreviate(head.orElseThrow())
                        + ".");
    return Plan.answer(
        Outcome.of(summary)
            .with("branch", branch)
            .with("head_commit", head)
            .with("detached", branch.isEmpty()));
  }
}
