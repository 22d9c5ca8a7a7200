package gitagent.tools.history;

import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Tool;
import gitagent.git.Repo;
import java.util.List;

public final class MergeBranch implements Tool<MergeBranch.Args> {
  record Args(@Arg(kind = Arg.Kind.REF) String target, boolean allowUncommitted) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "merge_branch",
        "Merge target into the current branch.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.EVERYDAY,
        Spec.Trait.CAN_DESTROY);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    String target = repo.require(args.target());
    BranchTip.requireCleanUnless(args.allowUncommitted(), context);
    String head = repo.status().head();
    if (head != null && repo.isAncestor(target, head)) {
      return Plan.answer(upToDate(repo, args.target()));
    }
    return new Merge(repo, args.target(), target, List.of(args.target()))
        .plan(Merge.FastForward.of(repo.config("merge.ff")));
  }

  static Outcome upToDate(Repo repo, String name) {
    return BranchTip.outcome(
        repo,
        Outcome.of(new BranchTip(repo).name() + " is already up to date with " + name + ".")
            .with("up_to_date", true));
  }
}
