package gitagent.cli.oneshot;

import gitagent.cli.command.Command;
import gitagent.cli.command.Invocation;
import gitagent.cli.command.Syntax;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.interpret.TypedGitLine;
import java.util.List;

/** {@code git-agent ask}, which serves one request in words and then exits. */
public final class AskCommand implements Command {
  @Override
  public Syntax syntax() {
    return Syntax.of(
        "[ask] TEXT...",
        """
        Serve one request, then exit.
        After ask or --no-repl every word is text, even the name of a command.
        With no text, the request is the first line of standard input.
        """);
  }

  @Override
  public boolean fits(List<String> words) {
    return true;
  }

  @Override
  public int run(Invocation in) {
    boolean isGitLine = in.words().size() > 1 && in.words().get(0).equals("git");
    String text = isGitLine ? TypedGitLine.join(in.words()) : String.join(" ", in.words()).strip();
    if (in.words().isEmpty() && !in.console().stdio().inIsTerminal()) {
      text = in.console().lines().next(in.cancellation()).orElse("");
    }
    if (text.isEmpty()) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          "The request is empty.",
          "Say what you want, as in: git-agent ask which branch am I on");
    }
    in.session().opensWith(text);
    in.showNotices();
    return in.finish(in.conversation().ask(text, in.channel()));
  }
}
