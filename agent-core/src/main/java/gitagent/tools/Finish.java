package gitagent.tools;

import gitagent.contract.Context;
import gitagent.contract.NoArguments;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Tool;

/**
 * A model's word that its plan is the whole request. The loop takes this call out of the plan, so
 * only a script, a client or a workflow ever runs it, and for them it does nothing.
 */
public final class Finish implements Tool<NoArguments> {
  public static final String NAME = "finish";

  @Override
  public Spec<NoArguments> spec() {
    return Spec.of(
        NAME,
        "Last in a plan: ends the request if every step succeeds.",
        NoArguments.class,
        Risk.READ);
  }

  @Override
  public Plan plan(NoArguments args, Context context) {
    return Plan.answer(Outcome.of("There is nothing more to do."));
  }
}
