package gitagent.tools.history;

import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Tool;
import gitagent.git.Repo;
import gitagent.tools.remote.LatestTip;

public final class RebaseBranch implements Tool<RebaseBranch.Args> {
  record Args(@Arg(kind = Arg.Kind.BRANCH_FIRST) String onto) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "rebase_branch",
        "Replay the current branch's commits onto another. Carries uncommitted work.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.CAN_DESTROY,
        Spec.Trait.OPEN_WORLD);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    String head = new BranchTip(repo).commit();
    LatestTip latest = LatestTip.of(repo, args.onto());
    String onto = latest.require();
    String upstream =
        repo.isOn("rebase.forkpoint") ? Rebase.forkPoint(repo, args.onto(), onto) : onto;
    return latest.before(
        repo.isAncestor(onto, head) && upstream.equals(onto)
            ? Plan.answer(MergeBranch.upToDate(repo, args.onto()))
            : Rebase.onto(context, args.onto(), onto, upstream, false));
  }
}
