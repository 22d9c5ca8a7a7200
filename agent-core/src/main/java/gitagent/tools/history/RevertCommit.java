package gitagent.tools.history;

import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Tool;

public final class RevertCommit implements Tool<RevertCommit.Args> {
  record Args(@Arg(kind = Arg.Kind.COMMIT) String ref) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "revert_commit",
        "Add a commit that undoes an earlier one. Carries uncommitted work.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.CAN_DESTROY);
  }

  @Override
  public Plan plan(Args args, Context context) {
    return new Pick(context.repo(), context.repo().commit(args.ref()), true).plan();
  }
}
