package gitagent.cli;

import gitagent.cli.command.Command;
import gitagent.cli.command.CommandLine;
import gitagent.cli.command.Option;
import gitagent.cli.hook.HookCommand;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a command line asks for.
 *
 * @param name the command, or empty when none was named
 */
record ParsedCommand(String name, CommandLine line) {
  static ParsedCommand of(List<String> args) {
    int at = skipOptions(args, 0);
    String first = commandWord(args);
    if (first.equals("ask") || first.equals("--no-repl")) {
      return text(args.subList(0, at), args.subList(at + 1, args.size()));
    }
    if (first.equals("git")) {
      return gitLine(args.subList(0, at), args.subList(at, args.size()));
    }
    if (first.equals("help") && args.size() - at <= 2) {
      List<String> topic = args.subList(at + 1, args.size());
      if (Commands.NAMES.containsAll(topic)) {
        List<String> options = new ArrayList<>(args.subList(0, at));
        options.add("--help");
        options.addAll(topic.isEmpty() ? List.of(Help.WORD) : List.of());
        return new ParsedCommand(String.join("", topic), CommandLine.parse(options, List.of()));
      }
    }
    if (first.equals("--stage")) {
      ParsedCommand staged = command("commit", args);
      if (staged == null) {
        throw new Failure(
            ErrorCode.INVALID_ARGUMENTS,
            "--stage takes no words.",
            "Use `git-agent --stage` alone, or say it as a request: git-agent commit everything");
      }
      return staged;
    }
    if (Commands.NAMES.contains(first)) {
      List<String> rest = new ArrayList<>(args);
      rest.remove(at);
      ParsedCommand route = command(first, rest);
      if (route != null) {
        return route;
      }
    }
    CommandLine line = CommandLine.parse(args, List.of(Option.flag("--no-repl", "")));
    return new ParsedCommand(line.words().isEmpty() ? "" : "ask", line);
  }

  /** The first argument after the global options, or empty. */
  static String commandWord(List<String> args) {
    int at = skipOptions(args, 0);
    return at < args.size() ? args.get(at) : "";
  }

  /**
   * Whether this is a coding agent's call of its hook, however badly it is spelled. The launcher
   * decides the same in is_hook_call.
   */
  static boolean isHookCall(List<String> args) {
    List<String> words = new ArrayList<>();
    for (int at = 0; at < args.size(); at += Math.max(1, width(args.get(at)))) {
      String arg = args.get(at);
      boolean startsText = words.isEmpty() && (arg.equals("--no-repl") || arg.equals("--"));
      if (startsText || arg.equals("--help") || arg.equals("-h")) {
        return false;
      }
      if (!CommandLine.looksLikeOption(arg)) {
        words.add(arg);
      }
    }
    return words.indexOf("hook") == 0 && (words.size() == 1 || !HookCommand.isSetUp(words.get(1)));
  }

  private static @Nullable ParsedCommand command(String name, List<String> args) {
    Command command = Objects.requireNonNull(Commands.named(name));
    CommandLine line = command.parse(args);
    return line.has("--help") || command.fits(line.words()) ? new ParsedCommand(name, line) : null;
  }

  /**
   * Parses what follows {@code ask}. Options count before the text, and after it if the text is one
   * argument. Among several words they are only words, so that a question about --yes agrees to
   * nothing.
   */
  private static ParsedCommand text(List<String> before, List<String> after) {
    int start = skipOptions(after, 0);
    List<String> options = new ArrayList<>(before);
    options.addAll(after.subList(0, start));
    List<String> words = after.subList(start, after.size());
    if (!words.isEmpty() && words.get(0).equals("--")) {
      words = words.subList(1, words.size());
    } else if (words.size() > 1 && skipOptions(words, 1) == words.size()) {
      options.addAll(words.subList(1, words.size()));
      words = words.subList(0, 1);
    } else if (words.contains("--dry-run")) {
      // Here --dry-run may be an option or a word of the request. Changing nothing is safe in both
      // cases.
      options.add("--dry-run");
    }
    return new ParsedCommand("ask", CommandLine.parse(options, List.of()).withWords(words));
  }

  /** The options in a git line are git's, but for those at its end that git would not know. */
  private static ParsedCommand gitLine(List<String> before, List<String> line) {
    int end = line.size();
    while (end > 2 && !line.contains("--")) {
      int width = isOursAfter(line, end - 1) && width(line.get(end - 1)) == 1 ? 1 : 2;
      if (end - width < 2
          || !isOursAfter(line, end - width)
          || width(line.get(end - width)) != width) {
        break;
      }
      end -= width;
    }
    List<String> options = new ArrayList<>(before);
    options.addAll(line.subList(end, line.size()));
    return new ParsedCommand(
        "ask", CommandLine.parse(options, List.of()).withWords(line.subList(0, end)));
  }

  /** Whether git would take this argument neither for an option of its own nor for a text. */
  private static boolean isOursAfter(List<String> line, int at) {
    String subcommand = line.get(1);
    return !line.get(at - 1).matches("-[a-z]*m|-[eSG]|--(message|grep|author)")
        && switch (line.get(at).replaceFirst("(?s)=.*", "")) {
          case "--yes",
              "-y",
              "--force-destructive",
              "--allow",
              "--json",
              "--model",
              "--offline",
              "--max-turns" ->
              true;
          case "--dry-run" -> !subcommand.matches("add|rm|mv|clean");
          case "--repo" -> !subcommand.equals("push");
          default -> false;
        };
  }

  /** The index of the first argument that is neither a global option nor the value of one. */
  private static int skipOptions(List<String> args, int from) {
    int at = from;
    while (at < args.size() && width(args.get(at)) > 0) {
      at += width(args.get(at));
    }
    return Math.min(at, args.size());
  }

  /** How many arguments a global option that starts with this one takes up; 0 if none does. */
  private static int width(String arg) {
    if (!CommandLine.looksLikeOption(arg)) {
      return 0;
    }
    int equals = arg.indexOf('=');
    if (arg.startsWith("--")) {
      Option option = CommandLine.find(equals < 0 ? arg : arg.substring(0, equals), Option.GLOBAL);
      return option == null ? 0 : option.label() != null && equals < 0 ? 2 : 1;
    }
    for (int i = 1; i < arg.length(); i++) {
      Option option = CommandLine.find("-" + arg.charAt(i), Option.GLOBAL);
      if (option == null) {
        return 0;
      }
      if (option.label() != null) {
        return i == arg.length() - 1 ? 2 : 1;
      }
    }
    return 1;
  }
}
