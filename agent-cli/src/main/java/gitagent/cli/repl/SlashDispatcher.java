package gitagent.cli.repl;

import gitagent.GitAgent;
import gitagent.cli.command.Command;
import gitagent.cli.command.CommandLine;
import gitagent.cli.command.Invocation;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.knowledge.Knowledge;
import gitagent.llm.Usage;
import gitagent.text.Json;
import gitagent.text.Words;
import gitagent.text.wording.Language;
import gitagent.text.wording.Wording;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jline.reader.impl.DefaultParser;
import org.jspecify.annotations.Nullable;

/** Runs slash commands. Most are the command line's own, in the conversation that is going on. */
final class SlashDispatcher {
  private static final Set<String> ASKING_FOR_HELP = Set.of("help", "?", "/", "/?", "帮助");
  private static final List<String> FIXED_AT_START =
      List.of("--repo", "--model", "--offline", "--max-turns", "--verbose", "--version");

  private final OpenRepositories repositories;
  private final Function<String, @Nullable Command> commands;

  SlashDispatcher(OpenRepositories repositories, Function<String, @Nullable Command> commands) {
    this.repositories = repositories;
    this.commands = commands;
  }

  /** A request may start with a path such as /src/app.py, which is no command. */
  static boolean matches(String line) {
    return ASKING_FOR_HELP.contains(line) || line.matches("(?s)/[\\w-]+(\\s.*)?");
  }

  int run(String line, Invocation in) {
    String[] parts = (ASKING_FOR_HELP.contains(line) ? "/help" : line).split("\\s+", 2);
    String rest = parts.length == 2 ? parts[1] : "";
    SlashCommand slash =
        SlashCommand.find(parts[0])
            .orElseThrow(() -> wrong("There is no command " + parts[0] + ".", "/help lists them."));
    return switch (slash) {
      case HELP -> help(line, in);
      case CLEAR -> clear(in);
      case COST -> cost(in);
      case EXIT -> throw wrong("/exit takes no words.", "Type it alone to leave.");
      case MEMORY -> rest.isEmpty() ? memory(in) : delegate("state", rest, in);
      case REPO -> rest.isEmpty() ? delegate("repos", "", in) : move(rest, in);
      default -> delegate(slash.word(), rest, in);
    };
  }

  private int delegate(String name, String rest, Invocation in) {
    Command command = Objects.requireNonNull(commands.apply(name));
    CommandLine line = command.parse(split(rest));
    String usage = "Usage: " + slashed(command);
    if (line.has("--help")) {
      in.text().block(usage + "\n" + command.syntax().summary());
      return 0;
    }
    for (String option : FIXED_AT_START) {
      if (line.has(option)) {
        throw wrong(option + " works only when git-agent starts.", usage);
      }
    }
    if (!command.fits(line.words())) {
      throw wrong("Those words do not fit /" + name + ". A request needs no slash.", usage);
    }
    return new Invocation(line.over(in.line()), in.session(), in.console()).run(command::run);
  }

  private static String slashed(Command command) {
    return "/" + command.syntax().usage();
  }

  private static int help(String line, Invocation in) {
    Wording wording = Words.isChinese(line) ? new Wording(Language.CHINESE) : in.wording();
    in.page(out -> ReplHelp.show(in.agent(), wording, out));
    return 0;
  }

  private static int memory(Invocation in) {
    in.text().block(Knowledge.describe(in.agent().repo(), in.conversation().caller()));
    return 0;
  }

  private static int clear(Invocation in) {
    in.session().clear();
    in.text().line(in.wording().statement("The conversation is cleared. /undo still works."));
    return 0;
  }

  private int cost(Invocation in) {
    Usage usage = repositories.usage();
    in.text()
        .line(
            in.wording()
                .statement(
                    Words.count(usage.calls(), "model call")
                        + ": "
                        + usage.inputTokens()
                        + " input tokens ("
                        + usage.cachedTokens()
                        + " cached), "
                        + usage.outputTokens()
                        + " output tokens."));
    if (in.json()) {
      in.out().json(Json.object("ok", true, "usage", usage));
    }
    return 0;
  }

  private int move(String rest, Invocation in) {
    String before = in.agent().settings().modelLine();
    List<String> words = split(rest);
    repositories.move(words.size() == 1 ? words.get(0) : rest);
    GitAgent agent = repositories.current().agent();
    in.text().line(in.wording().statement("Now in " + agent.repo().root() + "."));
    // Settings belong to a repository, so diffs may now go to another model.
    if (!agent.settings().modelLine().equals(before)) {
      in.text().block(agent.settings().modelLine());
    }
    agent.notices().forEach(in.renderer()::notice);
    return 0;
  }

  /** Splits the arguments into words, honouring quotes as a shell does. */
  private static List<String> split(String rest) {
    return rest.isEmpty() ? List.of() : new DefaultParser().parse(rest, 0).words();
  }

  private static Failure wrong(String message, String hint) {
    return new Failure(ErrorCode.INVALID_ARGUMENTS, message, hint);
  }
}
