package gitagent.tools.history;

import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Tool;

public final class CherryPick implements Tool<CherryPick.Args> {
  record Args(@Arg(kind = Arg.Kind.REF) String ref) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "cherry_pick",
        "Copy one commit onto the current branch. Carries uncommitted work.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.CAN_DESTROY);
  }

  @Override
  public Plan plan(Args args, Context context) {
    return new Pick(context.repo(), context.repo().commit(args.ref()), false).plan();
  }
}
