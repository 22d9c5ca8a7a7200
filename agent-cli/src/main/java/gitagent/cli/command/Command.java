package gitagent.cli.command;

import java.util.List;

/** A subcommand. Its class is loaded only when its name is typed. */
public interface Command {
  Syntax syntax();

  /**
   * Whether the words after the name, options aside, are this command's. If not, the whole line is
   * a request, as in {@code git-agent undo my last commit}.
   */
  default boolean fits(List<String> words) {
    return words.isEmpty();
  }

  /** Gives the exit code. A thrown {@code Failure} is shown as text or JSON, with its own code. */
  int run(Invocation in);
}
