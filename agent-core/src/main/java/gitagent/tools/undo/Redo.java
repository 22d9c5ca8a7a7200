package gitagent.tools.undo;

import gitagent.contract.Context;
import gitagent.contract.NoArguments;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Tool;
import gitagent.journal.undo.UndoPlanner;

public final class Redo implements Tool<NoArguments> {
  @Override
  public Spec<NoArguments> spec() {
    return Spec.of(
        "redo",
        "Bring back what the last undo took.",
        NoArguments.class,
        Risk.WRITE,
        Spec.Trait.CAN_DESTROY,
        Spec.Trait.DURING_OPERATION,
        Spec.Trait.READS_JOURNAL);
  }

  @Override
  public Plan plan(NoArguments args, Context context) {
    return UndoPlanner.redo(context);
  }
}
