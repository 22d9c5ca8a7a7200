package gitagent.toolbox.undo;

import gitagent.journal.undo.UndoPlanner;
import gitagent.tool.Context;
import gitagent.tool.NoArguments;
import gitagent.tool.Plan;
import gitagent.tool.Risk;
import gitagent.tool.Spec;
import gitagent.tool.Tool;

final class Redo implements Tool<NoArguments> {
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
