package gitagent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.cli.web.advice.PageTemplate;
import gitagent.contract.Arguments;
import gitagent.contract.Caller;
import gitagent.contract.Context;
import gitagent.contract.Request;
import gitagent.contract.Tool;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.interpret.ExactLine;
import gitagent.interpret.FirstThatUnderstands;
import gitagent.interpret.ForgetReader;
import gitagent.interpret.Interpretation;
import gitagent.interpret.Interpreter;
import gitagent.interpret.phrasebook.Phrasebook;
import gitagent.llm.ToolCall;
import gitagent.testing.Sandbox;
import gitagent.testing.Shell;
import gitagent.text.Json;
import gitagent.text.Prompts;
import gitagent.text.wording.Catalogue;
import gitagent.text.wording.Language;
import gitagent.tools.Toolbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Types everything that a message tells a person to type. */
class HintsTest {
  private static final Pattern QUOTED = Pattern.compile("`([^`]+)`|“([^”]+)”|\"([^\"]+)\"");

  private static final Map<String, String> EXAMPLES =
      Map.of(
          "FILE",
          "README.md",
          "PATH",
          "README.md",
          "COMMIT",
          "HEAD~1",
          "HASH",
          "HEAD~1",
          "BRANCH",
          "main",
          "NAME",
          "topic",
          "TEXT",
          "Use tabs in Makefiles");

  /**
   * Words to type.
   *
   * @param unguarded whether their message says to run them in a shell or the REPL
   */
  private record Hint(String words, boolean unguarded) {}

  private static final Phrasebook BOOK = new Phrasebook();
  private static final Interpreter EXACT_READERS =
      new FirstThatUnderstands(List.of(new ExactLine(BOOK), BOOK));
  private static final Interpreter IN_WORDS =
      new FirstThatUnderstands(List.of(BOOK, new ForgetReader(BOOK)));
  private static List<Context> situations;
  private static List<String> gitCommands;

  @BeforeAll
  static void openTheSituations(@TempDir Path temp) throws IOException {
    situations = new ArrayList<>();
    for (String setUp :
        List.of(
            "",
            """
            git commit -qam ours; git switch -qc theirs main; echo theirs >> README.md
            git commit -qam theirs; git switch -q -; ! git merge theirs
            """,
            "git stash -qu; git bisect start HEAD HEAD~3")) {
      Sandbox box = Sandbox.fixture(Files.createDirectory(temp.resolve("in" + situations.size())));
      box.sh(setUp);
      gitCommands = box.git("--list-cmds=main").lines().toList();
      situations.add(context(box.repo(), ""));
    }
  }

  private static Context context(Repo repo, String typed) {
    return new Context(
        repo,
        new Caller("user", Caller.Kind.PERSON, null),
        new Request("1", typed, typed, false, false),
        null,
        Toolbox.registry(),
        List.of());
  }

  @Test
  void whateverAMessageSaysToTypeIsUnderstood() {
    List<Hint> hints = personsMessages().flatMap(HintsTest::hintsIn).distinct().toList();

    assertThat(hints)
        .extracting(Hint::words)
        .contains("show status", "查看冲突", "git-agent journal", "恢复 stash", "git rebase -i HEAD~3");
    assertThat(hints).filteredOn(hint -> !isUnderstood(hint)).isEmpty();
  }

  @Test
  void aGitLineThatTheGuardRefusesCountsOnlyWithWhereToRunIt() {
    assertThat(hintsIn("Run `git rebase -i HEAD~3`."))
        .singleElement()
        .matches(hint -> !isUnderstood(hint));
    assertThat(hintsIn("Run `git rebase -i HEAD~3` in a shell."))
        .singleElement()
        .matches(HintsTest::isUnderstood);
  }

  private static Stream<Hint> hintsIn(String message) {
    boolean unguarded = message.contains("shell") || message.contains("REPL");
    return QUOTED
        .matcher(message)
        .results()
        .map(quoted -> quoted.group().substring(1, quoted.group().length() - 1))
        .filter(words -> !PageTemplate.VALUE.matcher(words).matches())
        .map(words -> new Hint(words, unguarded));
  }

  /** Every wording and reply, and the source's own English where a person is shown that. */
  private static Stream<String> personsMessages() {
    Map<String, String> english = new HashMap<>();
    Catalogue.of(Language.ENGLISH)
        .entries()
        .forEach(entry -> english.put(entry.english(), entry.wording()));
    Stream<String> catalogue =
        Catalogue.of(Language.CHINESE).entries().stream()
            .flatMap(
                entry ->
                    Stream.of(
                        entry.wording(), english.getOrDefault(entry.english(), entry.english())));
    Stream<String> replies =
        Prompts.properties("replies.properties").values().stream().map(Object::toString);
    return Stream.concat(catalogue, replies);
  }

  private static boolean isUnderstood(Hint hint) {
    String typed =
        hint.words()
            .replaceFirst("^!", "")
            .replace("git-agent {1}", "git-agent undo")
            .replace("{text}", "TEXT")
            .replace("{name}", "NAME")
            .replaceFirst("^\\{1} lines", "stage lines")
            .replaceFirst("^git-agent -C \\S+", "git-agent")
            .replaceAll("\\{\\d[^}]*}", "HEAD~1");
    for (Map.Entry<String, String> example : EXAMPLES.entrySet()) {
      typed = typed.replace(example.getKey(), example.getValue());
    }
    List<String> words = List.of(typed.split(" "));
    if (words.get(0).equals("git")) {
      String line = typed;
      return gitCommands.contains(words.get(1))
          && (hint.unguarded()
              || situations.stream().allMatch(context -> isGuarded(line, context)));
    } else if (words.get(0).equals("git-agent")
        && (words.get(1).startsWith("--") || Commands.named(words.get(1)) != null)) {
      String help =
          Shell.run(situations.get(0).repo().environment(), "", words.get(1), "--help").out();
      return !help.isEmpty()
          && words.stream()
              .filter(word -> word.matches("--[a-z-]+"))
              .allMatch(option -> help.contains(option) || option.equals("--yes"));
    }
    String request = typed.replaceFirst("^git-agent ", "");
    return situations.stream()
        .anyMatch(context -> IN_WORDS.interpret(request, context) instanceof Interpretation.Calls);
  }

  /** A line may fail for the state that a repository is in, but never for its form. */
  private static boolean isGuarded(String line, Context situation) {
    Context context = context(situation.repo(), line);
    try {
      if (!(EXACT_READERS.interpret(line, context) instanceof Interpretation.Calls read)) {
        return false;
      }
      read.calls()
          .forEach(call -> plan(context.registry().find(call.name()).orElseThrow(), call, context));
      return true;
    } catch (Failure refused) {
      return refused.code() != ErrorCode.NOT_ALLOWED;
    }
  }

  private static <A extends Record> void plan(Tool<A> tool, ToolCall call, Context context) {
    tool.plan(
        Arguments.bind(tool.spec(), Json.parse(call.arguments()), context.repo().layout()),
        context);
  }
}
