package gitagent.cli.render;

import gitagent.cli.render.Printer.Span;
import gitagent.contract.Finding;
import gitagent.contract.Preview;
import gitagent.contract.Risk;
import gitagent.contract.Step;

/** A plan as a person reads it before agreeing. */
public final class Previews {
  private static final String MARGIN = "     ";

  private Previews() {}

  public static void show(Preview preview, Printer out, boolean verbose) {
    out.line(
        TextStyle.BOLD, preview.revised() ? "Things have changed, so the plan is now:" : "Plan:");
    int number = 0;
    for (Preview.Item item : preview.items()) {
      for (Step step : item.plan().steps()) {
        show(++number, step, out, verbose);
      }
    }
    for (String loss : preview.losses()) {
      out.line(new Span(TextStyle.RED, "  loses: "), new Span(TextStyle.PLAIN, loss));
    }
    for (String warning : preview.warnings()) {
      out.labelled(TextStyle.YELLOW, "  warning: ", warning);
    }
    for (Finding finding : preview.findings()) {
      out.labelled(TextStyle.RED, "  found: ", finding.words() + " [" + finding.id() + "]");
    }
  }

  private static void show(int number, Step step, Printer out, boolean verbose) {
    boolean lasting = step.risk() != Risk.READ && !step.reach().isUndoable();
    out.line(
        new Span(TextStyle.PLAIN, "  " + number + ". " + step.words() + "  "),
        new Span(
            style(step.risk()), "[" + step.risk().id() + (lasting ? ", cannot be undone]" : "]")));
    for (String command : verbose ? step.action().commands() : step.action().typed()) {
      out.line(TextStyle.DIM, MARGIN + "$ " + command);
    }
    out.block(MARGIN + "│ ", step.detail());
  }

  private static TextStyle style(Risk risk) {
    return switch (risk) {
      case READ -> TextStyle.DIM;
      case WRITE -> TextStyle.YELLOW;
      case DESTRUCTIVE -> TextStyle.ALARM;
    };
  }
}
