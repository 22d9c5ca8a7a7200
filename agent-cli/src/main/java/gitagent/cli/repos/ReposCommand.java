package gitagent.cli.repos;

import gitagent.cli.command.Command;
import gitagent.cli.command.Invocation;
import gitagent.cli.command.Syntax;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;

/** {@code git-agent repos}. */
public final class ReposCommand implements Command {
  @Override
  public Syntax syntax() {
    return Syntax.of("repos", "Not built yet.");
  }

  @Override
  public int run(Invocation in) {
    throw new Failure(ErrorCode.INTERNAL, "This command is not built yet.", "");
  }
}
