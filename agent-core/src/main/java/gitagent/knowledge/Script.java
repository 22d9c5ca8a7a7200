package gitagent.knowledge;

import gitagent.contract.Action;
import gitagent.contract.Step;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.Repo;
import gitagent.host.Exit;
import gitagent.host.Program;
import gitagent.knowledge.disk.StateHome;
import gitagent.text.Words;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Runs an accepted script from the repository root. No shell reads its arguments or variables.
 *
 * @param quiet whether to drop the output of a run that succeeds
 */
public record Script(
    String name, Path file, List<String> args, Map<String, String> inputs, boolean quiet)
    implements Action {
  public static final String WARNING = "A script's own effects are outside undo.";
  private static final Duration LIMIT = Duration.ofMinutes(30);
  private static final String SHOWN = "script ";
  private static final int LINES_SHOWN = 12;
  private static final int OUTPUT_CHARS = 16_000;

  public static Script find(
      View view, String name, List<String> args, Map<String, String> inputs, boolean quiet) {
    Path file =
        view.file("scripts/" + name)
            .orElseThrow(
                () ->
                    new Failure(
                        ErrorCode.NOT_FOUND,
                        "No accepted script is called " + name + ".",
                        "`git-agent state show` lists the scripts in force."));
    return new Script(name, file, args, inputs, quiet);
  }

  /** The name of the script that a step runs, if that is all it does. */
  public static Optional<String> runBy(Step step) {
    // Others may wrap the action, and a search with a script also shows its range.
    return Optional.of(step.shown())
        .filter(keys -> keys.size() == 1 && keys.get(0).startsWith(SHOWN))
        .map(keys -> String.valueOf(Path.of(keys.get(0).substring(SHOWN.length())).getFileName()));
  }

  /** Its line in a preview, which shows how the script starts. */
  public Step step(String words) {
    return step(words, this);
  }

  /** The same for an action that runs the script in a way of its own. */
  public Step step(String words, Action action) {
    List<String> lines = StateHome.read(file).orElse("").lines().toList();
    String rest =
        lines.size() > LINES_SHOWN
            ? "\n… " + Words.count(lines.size() - LINES_SHOWN, "more line") + " in " + file
            : "";
    return Step.of(words, action)
        .reaching(Step.Reach.OUTSIDE)
        .showing(List.of(SHOWN + file))
        .detailed(lines.stream().limit(LINES_SHOWN).collect(Collectors.joining("\n")) + rest);
  }

  /** Whether a workflow's inputs could make it act otherwise than it does with none. */
  boolean readsInputs() {
    return !inputs.isEmpty() && StateHome.read(file).orElse("").contains(variable(""));
  }

  @Override
  public List<String> commands() {
    Stream<String> variables =
        new TreeMap<>(inputs)
            .entrySet().stream()
                .map(input -> variable(input.getKey()) + "=" + GitCommand.quote(input.getValue()));
    Stream<String> words =
        Stream.concat(Stream.of("scripts/" + name), args.stream()).map(GitCommand::quote);
    return List.of(Stream.concat(variables, words).collect(Collectors.joining(" ")));
  }

  @Override
  public String apply(GitWriter git) {
    Repo repo = git.repo();
    Exit<String> exit = runIn(repo.root(), repo);
    String output = end(exit.out()) + end(exit.err());
    if (!exit.ok()) {
      throw new Failure(
          ErrorCode.SCRIPT_FAILED,
          ("The script " + name + " exited with " + exit.code() + ".\n" + output).strip(),
          "Mend what it reports, then try again.");
    }
    return quiet ? "" : output;
  }

  /** Runs it in a checkout of the project. The caller judges the exit code. */
  public Exit<String> runIn(Path checkout, Repo repo) {
    Map<String, String> variables = variables(repo);
    inputs.forEach((input, value) -> variables.put(variable(input), value));
    List<String> argv = Stream.concat(Stream.of(file.toString()), args.stream()).toList();
    return new Program(argv, checkout, variables, LIMIT).run(null, repo.cancellation());
  }

  /** The variables for a program of the user's. The caller may add to them. */
  public static Map<String, String> variables(Repo repo) {
    Map<String, String> variables = new HashMap<>(repo.environment().variables());
    // Set when we run from a hook, and they would point the program's git at another repository.
    List.of("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR")
        .forEach(variables::remove);
    return variables;
  }

  private static String variable(String input) {
    return "GIT_AGENT_INPUT_" + input.toUpperCase(Locale.ROOT).replace('-', '_');
  }

  private static String end(String output) {
    return output.length() <= OUTPUT_CHARS
        ? output
        : "… (earlier output is cut)\n" + output.substring(output.length() - OUTPUT_CHARS);
  }
}
