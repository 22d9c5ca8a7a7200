package gitagent.tools.history;

import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Tool;
import gitagent.git.Repo;
import gitagent.tools.remote.LatestTip;

public final class CherryPick implements Tool<CherryPick.Args> {
  record Args(@Arg(kind = Arg.Kind.COMMIT) String ref) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "cherry_pick",
        "Copy a commit, or a range A..B, onto the current branch. Carries uncommitted work.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.CAN_DESTROY,
        Spec.Trait.OPEN_WORLD);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    if (args.ref().contains("..") && repo.resolve(args.ref()).isEmpty()) {
      return PickRange.plan(repo, args.ref());
    }
    LatestTip latest = LatestTip.of(repo, args.ref());
    return latest.before(new Pick(repo, repo.commit(latest.revision()), false).plan());
  }
}
