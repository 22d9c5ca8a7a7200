package gitagent.toolbox.repos;

import gitagent.git.Repo;
import gitagent.repos.Overview;
import gitagent.tool.Context;
import gitagent.tool.NoArguments;
import gitagent.tool.Outcome;
import gitagent.tool.Plan;
import gitagent.tool.Risk;
import gitagent.tool.Spec;
import gitagent.tool.Tool;

final class ReposOverview implements Tool<NoArguments> {
  @Override
  public Spec<NoArguments> spec() {
    return Spec.of(
        "repos_overview",
        "Branch, changes, ahead and behind of every registered repository.",
        NoArguments.class,
        Risk.READ);
  }

  @Override
  public Plan plan(NoArguments args, Context context) {
    Repo repo = context.repo();
    Overview overview = Overview.gather(repo.environment(), repo.cancellation());
    return Plan.answer(
        Outcome.of(overview.summary(), "repos", overview.toJson()).showing(overview.table()));
  }
}
