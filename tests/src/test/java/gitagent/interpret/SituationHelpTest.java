package gitagent.interpret;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.contract.Caller;
import gitagent.contract.Context;
import gitagent.contract.Request;
import gitagent.git.Repo;
import gitagent.host.Exit;
import gitagent.interpret.phrasebook.Phrasebook;
import gitagent.knowledge.Knowledge;
import gitagent.llm.ToolCall;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import gitagent.testing.Shell;
import gitagent.text.Prompts;
import gitagent.tools.Toolbox;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SituationHelpTest {
  private static final String CLEAN = "git reset -q --hard; git clean -fdq; ";
  private static final String CLASH =
      CLEAN
          + "git switch -qc side main; echo a > README.md; git commit -qam a; git switch -q main; echo b > README.md; git commit -qam b; git switch -q side; ";
  private static final Map<String, String> SITUATIONS =
      Map.of(
          "conflict", CLASH + "git merge main || true",
          "rebase", CLASH + "git rebase main || true; echo c > README.md; git add .",
          "bisect", CLEAN + "git bisect start HEAD v1.0.0",
          "detached", CLEAN + "git switch -q --detach",
          "dirty", "true",
          "ahead", CLEAN + "git branch -u origin/fix/typo",
          "behind", CLEAN + "git switch -q main",
          "diverged", CLEAN + "git branch -u origin/main",
          "clean", CLEAN + "git switch -q fix/typo; git branch my-work; git stash clear",
          "empty", "rm -rf .git; git init -q");
  private static final Phrasebook BOOK = new Phrasebook();

  @TempDir Path temp;

  @ParameterizedTest
  @CsvSource({
    "conflict, keep mine for README.md", "rebase, skip this commit", "bisect, good",
        "detached, switch to main",
    "dirty, stage src/app.py", "ahead, push", "behind, pull", "diverged, pull with rebase",
    "clean, create a branch called my-work-2", "empty, commit my changes"
  })
  void bothLanguagesSuggestTheSameInWordsThatAreReadExactly(String situation, String expected) {
    Repo repo = in(situation).repo();
    List<String> english = suggestions(repo, false);
    assertThat(english).contains(expected);
    assertThat(suggestions(repo, true).stream().map(words -> tools(words, repo)))
        .containsExactlyElementsOf(english.stream().map(words -> tools(words, repo)).toList());
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(
      strings = {
        "conflict",
        "rebase",
        "bisect",
        "detached",
        "dirty",
        "ahead",
        "behind",
        "diverged",
        "clean",
        "empty"
      })
  void everySuggestionWorks(String situation) {
    Sandbox box = in(situation);
    for (String words : suggestions(box.repo(), false)) {
      Exit<String> exit = Shell.run(box, "m\n", "--dry-run", words);
      assertThat(exit.code()).as("%s: %s", words, exit).isZero();
    }
  }

  @Test
  void theWordsBesideEachToolInHelpReachThatTool() {
    Sandbox box =
        in("conflict")
            .write(
                ".git-agent/workflows/ship.yaml",
                "description: Ship\nsteps:\n  - tool: git_status\n");
    Shell.run(box, "", "state", "accept", "--all", "--yes");
    Interpreter reader = new FirstThatUnderstands(List.of(new ExactLine(BOOK), BOOK));
    Context context = context(box.repo());
    Prompts.properties("tool-words.properties")
        .forEach(
            (key, example) -> {
              String words =
                  example
                      .toString()
                      .replace("BRANCH", "old-experiment")
                      .replace("FILE", "README.md")
                      .replace("COMMIT", "HEAD~1")
                      .replace("TAG", "v1.0.0")
                      .replace("WORKFLOW", "ship");
              assertThat(names(reader.interpret(words, context)))
                  .as(words)
                  .contains(key.toString().substring("en.".length()));
            });
  }

  @Test
  void theWordHelpShowsItEverywhere() {
    Sandbox box = in("dirty");
    assertThat(Shell.run(box, "help\n").out())
        .containsSubsequence("stage src/app.py", "/undo", "!COMMAND", "git_status", "show status");
    assertThat(Shell.run(box, "", "help").out()).containsSubsequence("Usage:", "stage src/app.py");
    assertThat(Driver.person(box).ask("帮助").reply()).contains("把 src/app.py 加到暂存区");
  }

  private Sandbox in(String situation) {
    Sandbox box = Sandbox.fixture(temp);
    box.sh(SITUATIONS.get(situation));
    return box;
  }

  private static List<String> suggestions(Repo repo, boolean chinese) {
    return SituationHelp.of(repo, chinese)
        .lines()
        .filter(line -> line.startsWith("  "))
        .map(line -> line.strip().split("  ", 2)[0])
        .toList();
  }

  private static List<String> tools(String words, Repo repo) {
    List<String> tools = names(BOOK.interpret(words, context(repo)));
    assertThat(tools).as(words).isNotEmpty();
    return tools;
  }

  private static List<String> names(Interpretation reading) {
    return reading instanceof Interpretation.Calls read
        ? read.calls().stream().map(ToolCall::name).toList()
        : List.of();
  }

  private static Context context(Repo repo) {
    return new Context(
        repo,
        new Caller("user", Caller.Kind.PERSON, Knowledge.active(repo).orElse(null)),
        new Request("1", "", "", false, false),
        null,
        Toolbox.registry(),
        List.of());
  }
}
