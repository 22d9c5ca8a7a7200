package gitagent.cli.commit;

import gitagent.cli.command.Command;
import gitagent.cli.command.Invocation;
import gitagent.cli.command.Option;
import gitagent.cli.command.Syntax;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;

/** {@code git-agent commit}. */
public final class CommitCommand implements Command {
  @Override
  public Syntax syntax() {
    return Syntax.of("commit", "Not built yet.", Option.flag("--stage", "Stage everything first."));
  }

  @Override
  public int run(Invocation in) {
    throw new Failure(ErrorCode.INTERNAL, "This command is not built yet.", "");
  }
}
