package gitagent.cli.command;

import gitagent.cli.render.Printer;
import gitagent.cli.render.TextStyle;
import gitagent.contract.Dialogue;
import gitagent.host.Cancellation;
import java.util.Optional;

/** Shows a tool's small choices in the terminal, and reads the answers. */
record TerminalDialogue(Prompter prompter, Printer screen, Cancellation cancellation)
    implements Dialogue {
  @Override
  public void show(String heading, String diff) {
    screen.line(TextStyle.BOLD, heading);
    screen.block(diff);
  }

  @Override
  public Optional<String> ask(String question) {
    return prompter.ask(question + " ", "", cancellation).map(TerminalApprover::plain);
  }
}
