package gitagent.toolbox.undo;

import gitagent.journal.undo.UndoPlanner;
import gitagent.tool.Context;
import gitagent.tool.Plan;
import gitagent.tool.Risk;
import gitagent.tool.Spec;
import gitagent.tool.Tool;
import org.jspecify.annotations.Nullable;

final class Undo implements Tool<Undo.Args> {
  record Args(@Nullable String id) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "undo",
        "Take back your last request's changes, or those of an operation id. Not for the person's own commits.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.EVERYDAY,
        Spec.Trait.CAN_DESTROY,
        Spec.Trait.DURING_OPERATION,
        Spec.Trait.READS_JOURNAL);
  }

  @Override
  public Plan plan(Args args, Context context) {
    return UndoPlanner.undo(context, args.id());
  }
}
