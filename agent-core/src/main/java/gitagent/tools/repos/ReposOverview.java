package gitagent.tools.repos;

import gitagent.contract.Context;
import gitagent.contract.NoArguments;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Tool;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.repos.RepoStatusTable;

/** A confined one stands in where a front end is locked to one repository. */
public record ReposOverview(boolean confined) implements Tool<NoArguments> {
  @Override
  public Spec<NoArguments> spec() {
    return Spec.of(
        "repos_overview",
        "List the other projects that the person registered. For this one, use git_status.",
        NoArguments.class,
        Risk.READ);
  }

  @Override
  public Plan plan(NoArguments args, Context context) {
    if (confined) {
      throw new Failure(
          ErrorCode.NOT_ALLOWED,
          "This page is locked to one repository, so it does not read the others.",
          "Run `git-agent repos` in a terminal.");
    }
    Repo repo = context.repo();
    RepoStatusTable overview = RepoStatusTable.gather(repo.environment(), repo.cancellation());
    return Plan.answer(
        Outcome.of(overview.summary()).with("repos", overview.toJson()).showing(overview.table()));
  }
}
