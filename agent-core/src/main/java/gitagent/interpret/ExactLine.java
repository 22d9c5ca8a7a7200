package gitagent.interpret;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.contract.Arguments;
import gitagent.contract.Context;
import gitagent.contract.Tool;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Layout;
import gitagent.git.Repo;
import gitagent.host.FileNames;
import gitagent.llm.ToolCall;
import gitagent.text.Json;
import gitagent.text.ShellWord;
import gitagent.tools.raw.RunGit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a git command line, or a tool's name with its arguments. Neither needs a guess. */
public final class ExactLine implements Interpreter {
  private static final String RUN_GIT = "run_git";
  private static final Pattern TOOL_CALL = Pattern.compile("(?s)([a-z_]+)\\s*(\\{.*)?");
  private static final Interpretation NOT_EXACT =
      new Interpretation.Unclear("That is neither a git command nor the name of a tool.");

  /** The phrasebook takes these for more than git does. */
  private static final Set<String> NARROWER_IN_GIT = Set.of("stash", "stash push", "diff");

  /** Alone, these are words whose meaning depends on the situation, and may need a question. */
  private static final Set<String> VAGUE = Set.of("undo", "bisect", "finish");

  private final Interpreter phrasebook;

  /**
   * Makes one.
   *
   * @param phrasebook knows the typed tool for many a git command. It must never guess.
   */
  public ExactLine(Interpreter phrasebook) {
    this.phrasebook = phrasebook;
  }

  /** Fails for a git line that only a shell could run. */
  @Override
  public Interpretation interpret(String request, Context context) {
    String text = request.strip();
    return TypedGitLine.of(text, context.repo())
        .<Interpretation>map(line -> new Interpretation.Calls(calls(line, text, context), true))
        .orElseGet(() -> toolCall(text, context));
  }

  private Interpretation toolCall(String text, Context context) {
    Matcher call = TOOL_CALL.matcher(text);
    if (!call.matches()
        || VAGUE.contains(text)
        || context.registry().listed().stream()
            .noneMatch(spec -> spec.name().equals(call.group(1)))) {
      return NOT_EXACT;
    }
    // A name such as "push" is a plain word too, and keeps the meaning that it has as one.
    if (text.matches("[a-z]+")
        && phrasebook.interpret(text, context) instanceof Interpretation.Calls known) {
      return known;
    }
    String arguments = Objects.requireNonNullElse(call.group(2), "{}");
    return new Interpretation.Calls(
        List.of(new ToolCall(ToolCall.newId(), call.group(1), arguments)), true);
  }

  private List<ToolCall> calls(TypedGitLine line, String text, Context context) {
    List<List<ShellWord>> commands = line.commands();
    if (!line.isComplete()) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          "A quote in this git line is never closed.",
          "Close it. Put a word that holds an apostrophe in double quotes.");
    } else if (line.has(ShellWord.Kind.EXPANDING)) {
      throw RunGit.unguarded(
          "This line holds a $ or a backtick, which only a shell expands. In single quotes it would be text.",
          text);
    } else if (line.has(ShellWord.Kind.OPERATOR)
        || commands.stream()
            .anyMatch(command -> command.size() < 2 || !command.get(0).text().equals("git"))) {
      return typedTools(text, line.words(), context)
          .orElseThrow(
              () ->
                  RunGit.unguarded(
                      "This line needs a shell. Only git commands joined by && can be guarded.",
                      text));
    }
    Optional<List<ToolCall>> known =
        commands.size() > 1 && commands.stream().noneMatch(ExactLine::isNarrowerInGit)
            ? typedTools(text, line.words(), context)
            : Optional.empty();
    if (known.isPresent()) {
      return known.get();
    }
    List<ToolCall> calls = new ArrayList<>();
    for (List<ShellWord> command : commands) {
      calls.addAll(callsOf(command, calls.isEmpty(), context));
    }
    return calls;
  }

  /**
   * A typed tool says more than git does, and scripts rely on its result, so it serves any command
   * that the phrasebook knows.
   *
   * @param first whether the repository is now as the command will find it
   */
  private List<ToolCall> callsOf(List<ShellWord> command, boolean first, Context context) {
    List<String> args = command.stream().skip(1).map(word -> argument(word, context)).toList();
    ToolCall raw = ToolCall.of(RUN_GIT, "args", args);
    if (isNarrowerInGit(command)) {
      return List.of(first ? asInGit(args.get(0), context.repo()).orElse(raw) : raw);
    }
    if (first || refusal(raw, context).filter(RunGit::isBeyondIt).isPresent()) {
      String typed = command.stream().map(ShellWord::typed).collect(Collectors.joining(" "));
      return typedTools(typed, command, context).orElse(List.of(raw));
    }
    return List.of(raw);
  }

  private static boolean isNarrowerInGit(List<ShellWord> command) {
    return NARROWER_IN_GIT.contains(
        command.stream().skip(1).map(ShellWord::text).collect(Collectors.joining(" ")));
  }

  /** Git's diff leaves out what is staged, and its stash leaves untracked files where they are. */
  private static Optional<ToolCall> asInGit(String subcommand, Repo repo) {
    if (subcommand.equals("diff")) {
      return Optional.of(ToolCall.of("get_working_diff", "staged", false));
    }
    if (repo.status().untracked().isEmpty()) {
      return Optional.of(ToolCall.of("stash_push"));
    }
    List<String> edited =
        repo.status().changes().stream().map(change -> ":/" + change.name()).toList();
    return Optional.of(ToolCall.of("stash_push", "paths", edited))
        .filter(call -> !edited.isEmpty());
  }

  private static String argument(ShellWord word, Context context) {
    return word.typed().startsWith("~/")
        ? context.repo().environment().home() + word.text().substring(1)
        : word.text();
  }

  private Optional<List<ToolCall>> typedTools(String text, List<ShellWord> words, Context context) {
    if (!(phrasebook.interpret(text, context) instanceof Interpretation.Calls known)) {
      return Optional.empty();
    }
    List<String> texts = words.stream().map(ShellWord::text).toList();
    return Optional.of(known.calls())
        .filter(
            calls ->
                calls.stream().allMatch(call -> isFaithful(call, texts, context.repo().layout())));
  }

  /**
   * Whether a call means what the line means to git. The phrasebook lets a message swallow later
   * options, finds a file by its short name, and cleans from the root, and git does none of these.
   */
  private static boolean isFaithful(ToolCall call, List<String> words, Layout layout) {
    JsonNode args = Json.parse(call.arguments());
    String here = layout.prefix();
    List<String> paths =
        Stream.of(
                args.path("paths").valueStream(),
                Stream.ofNullable(args.get("path")),
                args.path("args")
                    .valueStream()
                    .dropWhile(arg -> !arg.asText().equals("--"))
                    .skip(1))
            .flatMap(some -> some)
            .map(path -> path.asText().replaceFirst("^:/", ""))
            .toList();
    Set<Path> typed =
        words.stream()
            .filter(word -> !word.contains("\0"))
            .map(word -> FileNames.typed(layout.root().resolve(here), word).normalize())
            .collect(Collectors.toSet());
    return (!args.has("message") || words.contains(args.path("message").asText()))
        && (here.isEmpty() || !call.name().equals("clean_untracked"))
        && paths.stream()
            .allMatch(
                path ->
                    path.isEmpty()
                        ? here.isEmpty() || !words.contains(".")
                        : typed.contains(FileNames.typed(layout.root(), path).normalize()));
  }

  private static Optional<Failure> refusal(ToolCall call, Context context) {
    try {
      plan(context.registry().find(call.name()).orElseThrow(), call, context);
      return Optional.empty();
    } catch (Failure refused) {
      return Optional.of(refused);
    }
  }

  private static <A extends Record> void plan(Tool<A> tool, ToolCall call, Context context) {
    tool.plan(
        Arguments.bind(tool.spec(), Json.parse(call.arguments()), context.repo().layout()),
        context);
  }
}
