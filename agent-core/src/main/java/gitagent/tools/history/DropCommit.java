package gitagent.tools.history;

import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Tool;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.Repo;
import gitagent.tools.rewrite.Rewrite;
import gitagent.tools.rewrite.RewritePlan;
import java.util.List;

public final class DropCommit implements Tool<DropCommit.Args> {
  record Args(@Arg(kind = Arg.Kind.COMMIT) String ref) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "drop_commit",
        "Remove one commit and its changes from the branch. Carries uncommitted work.",
        Args.class,
        Risk.DESTRUCTIVE);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    BranchTip head = new BranchTip(repo);
    Commit commit = head.own(args.ref());
    if (commit.parents().isEmpty()) {
      throw new Failure(
          ErrorCode.NOT_ALLOWED,
          commit.oneLine() + " is the first commit, so there is nothing to put the rest on.",
          "Use revert_commit, or squash_commits to fold it into later ones.");
    }

    String parent = commit.parents().get(0);
    List<Commit> line = head.oldestFirstFrom(commit, "drop");
    List<Commit> later = line.subList(1, line.size());
    RewritePlan plan = new RewritePlan(repo);
    Rewrite rewrite =
        new Rewrite(plan.endAt(plan.replay(later, plan.succeed(commit, parent))), context);
    return rewrite.plan(
        rewrite
            .step(
                "Drop " + commit.oneLine() + " from " + head.name() + BranchTip.replaying(later),
                "rebase")
            .rated(Risk.DESTRUCTIVE),
        Outcome.of("Dropped " + commit.oneLine() + ".").with("dropped", commit.hash()));
  }
}
