package gitagent.toolbox.repos;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.repos.RepoStatusTable;
import gitagent.tool.Context;
import gitagent.tool.NoArguments;
import gitagent.tool.Outcome;
import gitagent.tool.Plan;
import gitagent.tool.Risk;
import gitagent.tool.Spec;
import gitagent.tool.Tool;

record ReposOverview(boolean confined) implements Tool<NoArguments> {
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
        Outcome.of(overview.summary(), "repos", overview.toJson()).showing(overview.table()));
  }
}
