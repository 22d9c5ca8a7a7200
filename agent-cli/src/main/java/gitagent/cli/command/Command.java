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

  /** Whether the words after {@code --} are paths, and so are kept apart from the others. */
  default boolean takesPaths() {
    return false;
  }

  /** Whether it is started even with a git that is too old, which any other is refused for. */
  default boolean startsWithOldGit(List<String> words) {
    return false;
  }

  /** Parses the arguments that follow its name. */
  default CommandLine parse(List<String> args) {
    int end = takesPaths() ? args.indexOf(CommandLine.PATHS) : -1;
    return end < 0
        ? CommandLine.parse(args, syntax().options())
        : CommandLine.parse(args.subList(0, end), syntax().options())
            .withPaths(args.subList(end + 1, args.size()));
  }

  /** Gives the exit code. A thrown {@code Failure} is shown as text or JSON, with its own code. */
  int run(Invocation in);
}
