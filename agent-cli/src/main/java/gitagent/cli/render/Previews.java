package gitagent.cli.render;

import gitagent.cli.render.Printer.Span;
import gitagent.contract.Finding;
import gitagent.contract.Preview;
import gitagent.contract.Risk;
import gitagent.contract.Step;
import gitagent.text.wording.Wording;

/** A plan as a person reads it before agreeing. */
public final class Previews {
  private static final String MARGIN = "     ";

  private Previews() {}

  public static void show(Preview preview, Printer out, Wording wording, boolean verbose) {
    out.line(
        TextStyle.BOLD,
        wording.label(preview.revised() ? "Things have changed, so the plan is now:" : "Plan:"));
    int number = 0;
    for (Preview.Item item : preview.items()) {
      for (Step step : item.plan().steps()) {
        show(++number, step, out, wording, verbose);
      }
    }
    for (String loss : preview.losses()) {
      out.line(
          new Span(TextStyle.RED, wording.label("  loses: ")),
          new Span(TextStyle.PLAIN, wording.loss(loss)));
    }
    for (String warning : preview.warnings()) {
      out.labelled(TextStyle.YELLOW, wording.label("  warning: "), wording.message(warning));
    }
    for (Finding finding : preview.findings()) {
      out.labelled(
          TextStyle.RED,
          wording.label("  found: "),
          wording.message(finding.words()) + " [" + finding.id() + "]");
    }
  }

  private static void show(int number, Step step, Printer out, Wording wording, boolean verbose) {
    boolean lasting = step.risk() != Risk.READ && !step.reach().isUndoable();
    out.line(
        new Span(TextStyle.PLAIN, "  " + number + ". " + wording.step(step.words()) + "  "),
        new Span(
            style(step.risk()),
            wording.label("[" + step.risk().id() + (lasting ? ", cannot be undone]" : "]"))));
    for (String command : verbose ? step.action().commands() : step.action().typed()) {
      out.line(TextStyle.DIM, MARGIN + "$ " + command);
    }
    out.block(MARGIN + "│ ", wording.lines(step.detail(), step.ownLines()));
  }

  private static TextStyle style(Risk risk) {
    return switch (risk) {
      case READ -> TextStyle.DIM;
      case WRITE -> TextStyle.YELLOW;
      case DESTRUCTIVE -> TextStyle.ALARM;
    };
  }
}
