package gitagent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.contract.Caller;
import gitagent.contract.Context;
import gitagent.contract.Request;
import gitagent.interpret.Interpretation;
import gitagent.interpret.phrasebook.Phrasebook;
import gitagent.testing.Sandbox;
import gitagent.testing.Shell;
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

  /** What the messages quote as a value or an example of one, and not as a request. */
  private static final Pattern VALUE =
      Pattern.compile(
          "[-_./]|\\{\\d[^}]*}|[\\d:* -]+|\\d+ \\w+ ago|yesterday|last wednesday|(feat|fix.*): .*"
              + "|Handle empty input|release/\\*|name|main|(script|tool|key): \\w+|code --wait|mkdir .*|\\{\\d[^}]*}-");

  private static final Map<String, String> EXAMPLES =
      Map.of(
          "FILE",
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

  private static final Phrasebook BOOK = new Phrasebook();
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
      situations.add(
          new Context(
              box.repo(),
              new Caller("user", Caller.Kind.PERSON, null),
              new Request("1", "", "", false, false),
              null,
              Toolbox.registry(),
              List.of()));
    }
  }

  @Test
  void whateverAMessageSaysToTypeIsUnderstood() {
    List<String> toType =
        personsMessages()
            .flatMap(message -> QUOTED.matcher(message).results())
            .map(quoted -> quoted.group().substring(1, quoted.group().length() - 1))
            .filter(words -> !VALUE.matcher(words).matches())
            .distinct()
            .toList();

    assertThat(toType).contains("show status", "查看冲突", "git-agent journal");
    assertThat(toType).filteredOn(words -> !isUnderstood(words)).isEmpty();
  }

  /** Every wording, and the source's own English where a person is shown that. */
  private static Stream<String> personsMessages() {
    Map<String, String> english = new HashMap<>();
    Catalogue.of(Language.ENGLISH)
        .entries()
        .forEach(entry -> english.put(entry.english(), entry.wording()));
    return Catalogue.of(Language.CHINESE).entries().stream()
        .flatMap(
            entry ->
                Stream.of(entry.wording(), english.getOrDefault(entry.english(), entry.english())));
  }

  private static boolean isUnderstood(String hint) {
    String typed =
        hint.replaceFirst("^\\{1} lines", "stage lines")
            .replaceFirst("^git-agent -C \\S+", "git-agent")
            .replaceAll("\\{\\d[^}]*}", "HEAD~1");
    for (Map.Entry<String, String> example : EXAMPLES.entrySet()) {
      typed = typed.replace(example.getKey(), example.getValue());
    }
    List<String> words = List.of(typed.split(" "));
    if (words.get(0).equals("git")) {
      return gitCommands.contains(words.get(1));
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
        .anyMatch(context -> BOOK.interpret(request, context) instanceof Interpretation.Calls);
  }
}
