package gitagent.cli.journal;

import gitagent.cli.command.Command;
import gitagent.cli.command.Invocation;
import gitagent.cli.command.Syntax;
import gitagent.llm.ToolCall;

/** {@code git-agent redo}. */
public final class RedoCommand implements Command {
  @Override
  public Syntax syntax() {
    return Syntax.of("redo", "Bring back what the last undo took.");
  }

  @Override
  public int run(Invocation in) {
    in.showNotices();
    return in.command("redo", ToolCall.of("redo"));
  }
}
