package gitagent.cli.web;

import gitagent.cli.command.Command;
import gitagent.cli.command.Invocation;
import gitagent.cli.command.Syntax;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;

/** {@code git-agent serve}. */
public final class ServeCommand implements Command {
  @Override
  public Syntax syntax() {
    return Syntax.of("serve", "Not built yet.");
  }

  @Override
  public int run(Invocation in) {
    throw new Failure(ErrorCode.INTERNAL, "This command is not built yet.", "");
  }
}
