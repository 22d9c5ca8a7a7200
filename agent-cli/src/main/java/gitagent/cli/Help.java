package gitagent.cli;

import gitagent.cli.command.Command;
import gitagent.cli.command.Invocation;
import gitagent.cli.command.Option;
import gitagent.cli.command.PicocliParser;
import gitagent.cli.command.Syntax;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.interpret.SituationHelp;
import gitagent.text.Json;
import java.util.List;
import java.util.Objects;

/** The text of {@code --help} and {@code --version}. */
final class Help {
  /** Asked for with this word, the overview also says what fits the repository. */
  static final String WORD = "help";

  private static final String OVERVIEW =
      """
      Say what you want. See what will happen. Undo anything.

      Usage: git-agent [OPTIONS]                    start a conversation
             git-agent [OPTIONS] TEXT...            one request, such as "stash, switch to main"
             git-agent [OPTIONS] git ARGS...        a git command, with a preview and undo
             git-agent [OPTIONS] COMMAND [ARGS]
      """;

  private static final String ENDING =
      """
            --stage               Stage everything, then as commit.
            --no-repl             The same as ask.

      Exit: 0 done, 1 failed, 2 wrong usage, 3 not approved, 4 not understood, 130 interrupted.
      Without a model, the built-in phrasebook and reader answer. `git-agent doctor` says how to add one.
      """;

  private Help() {}

  static int show(String name, Invocation in) {
    Command command = Commands.named(name);
    String text = command == null ? overview() + situation(in) : of(command.syntax());
    return print(in, "help", text, text);
  }

  static int version(Invocation in) {
    String version =
        Objects.requireNonNullElse(
            Help.class.getPackage().getImplementationVersion(), "unpackaged");
    return print(in, "version", version, "git-agent " + version);
  }

  private static int print(Invocation in, String field, String value, String text) {
    if (in.json()) {
      in.out().json(Json.object("ok", true, field, value));
    } else {
      in.out().block(text);
    }
    return 0;
  }

  private static String situation(Invocation in) {
    if (!in.words().equals(List.of(WORD))) {
      return "";
    }
    try {
      return "\n" + SituationHelp.of(Repo.open(in.environment()), false) + "\n";
    } catch (Failure noRepository) {
      return "";
    }
  }

  private static String overview() {
    StringBuilder text = new StringBuilder(OVERVIEW).append("\nCommands:\n");
    for (String name : Commands.NAMES) {
      String summary = Objects.requireNonNull(Commands.named(name)).syntax().summary();
      text.append(String.format("  %-13s%s\n", name, summary.lines().findFirst().orElse("")));
    }
    return text
        + "\nOptions, before or after the command:\n"
        + PicocliParser.describe(Option.GLOBAL)
        + ENDING;
  }

  private static String of(Syntax syntax) {
    String own =
        syntax.options().isEmpty() ? "" : "\nOptions:\n" + PicocliParser.describe(syntax.options());
    return "Usage: git-agent "
        + syntax.usage()
        + "\n\n"
        + syntax.summary().strip()
        + "\n"
        + own
        + "\nOptions of every command:\n"
        + PicocliParser.describe(Option.GLOBAL);
  }
}
