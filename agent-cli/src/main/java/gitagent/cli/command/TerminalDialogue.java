package gitagent.cli.command;

import gitagent.cli.render.Printer;
import gitagent.cli.render.TextStyle;
import gitagent.contract.Dialogue;
import gitagent.host.Cancellation;
import gitagent.text.wording.Wording;
import java.util.Optional;

/** Shows a tool's small choices in the terminal, and reads the answers. */
record TerminalDialogue(
    Prompter prompter, Printer screen, Cancellation cancellation, Wording wording)
    implements Dialogue {
  @Override
  public void show(String heading, String diff) {
    screen.line(TextStyle.BOLD, wording.step(heading));
    screen.block(diff);
  }

  @Override
  public void explain(String heading, String lines) {
    screen.line(TextStyle.BOLD, wording.message(heading));
    screen.block(wording.lines(wording.message(lines), lines.lines().toList()));
  }

  @Override
  public String nameOf(String answer) {
    return wording.label(answer);
  }

  @Override
  public Optional<String> ask(String question) {
    return prompter
        .ask(wording.statement(question) + " ", "", cancellation)
        .map(answer -> TerminalApprover.isYes(answer) ? "y" : TerminalApprover.plain(answer));
  }
}
