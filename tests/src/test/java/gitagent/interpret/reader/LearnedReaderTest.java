package gitagent.interpret.reader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import gitagent.contract.Caller;
import gitagent.contract.Context;
import gitagent.contract.Request;
import gitagent.contract.Spec;
import gitagent.error.ErrorCode;
import gitagent.interpret.Interpretation;
import gitagent.interpret.reader.learned.ReaderModel;
import gitagent.loop.RequestReport;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import gitagent.testing.Shell;
import gitagent.tools.Toolbox;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LearnedReaderTest {
  private static final LearnedReader READER = new LearnedReader();
  private static Sandbox box;
  private static Context context;

  @BeforeAll
  static void openTheFixture(@TempDir Path temp) {
    box = Sandbox.fixture(temp);
    context =
        new Context(
            box.repo(),
            new Caller("user", Caller.Kind.PERSON, null),
            new Request("1", "", "", false, false),
            null,
            Toolbox.registry(),
            List.of());
  }

  private static String firstGuess(String request, Context where) {
    Interpretation reading = READER.interpret(request, where);
    return reading instanceof Interpretation.Guesses guesses
        ? guesses.likely().get(0).calls().stream()
            .map(call -> call.name() + call.arguments().replace("\"", ""))
            .collect(Collectors.joining(" "))
        : reading.toString();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '§',
      textBlock =
          """
      hop over to the typo branch => switch_branch{name:fix/typo}
      swtich me over to mian => switch_branch{name:main}
      clean out the untracked junk in src => clean_untracked{paths:[src]}
      删掉实验那个分支吧，不管合没合 => delete_branch{name:old-experiment,force:true}
      who touched utils last => blame{path:src/utils.py}
      切到错别字那个分支 => switch_branch{name:fix/typo}
      I need a fresh branch named spike, based on v1.0.0 => create_branch{name:spike,start:v1.0.0}
      commit the lot with the message tidy up the greeting => commit_changes{all:true,message:tidy up the greeting}
      record everything with the message "<current>" => commit_changes{all:true,message:<current>}
      stage all my changes but leave notes.txt out => stage_files{paths:[README.md,src/app.py]}
      bring old-experiment into my branch and then get rid of it => merge_branch{target:old-experiment} delete_branch{name:old-experiment}
      mark this as release v2.0.0 and send the tag to origin => create_tag{name:v2.0.0} push{tag:v2.0.0,remote:origin}
      replay my work on top of main and publish it => rebase_branch{onto:main} push{}
      先把改动存起来，然后去 main 分支拉一下最新代码 => stash_push{} switch_branch{name:main} pull{}
      """)
  void findsNamesRolesAndClauses(String request, String calls) {
    assertThat(firstGuess(request, context)).isEqualTo(calls);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '§',
      textBlock =
          """
      switch to no-such => called no-such
      stage ../outside.txt => outside
      I need a new branch => git switch -c NAME
      what's the weather like in Paris => only help with git
      please do not delete old-experiment => Nothing changed
      what can you do? => On feature/login
      rename branch old-experiment to "-f" => nothing changed
      ?! => could not tell
      """)
  void saysWhatIsInTheWayAndWhatToType(String request, String reply) {
    assertThat(firstGuess(request, context)).containsIgnoringCase(reply).doesNotContain("ToolCall");
  }

  @Test
  void theStateDecidesWhatAShortWordMeans(@TempDir Path temp) {
    Sandbox bisecting = Sandbox.fixture(temp);
    bisecting.sh("git commit -qam Edits; git bisect start HEAD v1.0.0");
    assertThat(firstGuess("yep, works here", context.at(bisecting.repo())))
        .isEqualTo("bisect{mark:good}");
    assertThat(firstGuess("yep, works here", context)).doesNotContain("mark:good");
  }

  @Test
  void aLongRequestIsRefusedAtOnce() {
    assertThat(firstGuess("push ".repeat(200), context)).contains("at most 600 characters");
  }

  @Test
  void noMixOfWordsBreaksItInARepositoryWithOrWithoutCommits(@TempDir Path temp) {
    List<String> parts =
        List.of(
            "merge",
            "main",
            "it",
            "and",
            ",",
            ":",
            "\"",
            "'",
            "(",
            ")",
            "()",
            "..",
            "HEAD~1",
            "--force",
            "0",
            "999999",
            "<path>",
            "{m}",
            "commit",
            "first commit",
            "src/",
            "*",
            "\0",
            "😀",
            "删掉",
            "那个提交",
            "然后",
            "rewind",
            "revert",
            "last 3",
            "stash@{9}",
            "show",
            "fix:",
            "who",
            "README.md");
    Random random = new Random(1);
    for (Context where : List.of(context, context.at(Sandbox.empty(temp).repo()))) {
      for (int round = 0; round < Integer.getInteger("gitagent.rounds", 20); round++) {
        String request =
            random
                .ints(1 + random.nextInt(9), 0, parts.size())
                .mapToObj(parts::get)
                .collect(Collectors.joining(" "));
        assertThatCode(() -> READER.interpret(request, where))
            .as(request)
            .doesNotThrowAnyException();
      }
    }
  }

  @Test
  void everyToolThatAPersonCanAskForIsInSomeForm() {
    IntentTable table = IntentTable.load();
    String forms =
        table.names().stream()
            .flatMap(name -> table.get(name).forms().stream())
            .map(Intent.Form::calls)
            .collect(Collectors.joining(" "));
    // The first two are a model's own, and a memory is made only from the person's exact words.
    assertThat(
            Toolbox.registry().listed().stream()
                .map(Spec::name)
                .filter(tool -> !forms.contains(tool)))
        .containsExactlyInAnyOrder("ask_user", "finish", "propose_change");
    assertThat(ReaderModel.load().intents().labels())
        .containsExactlyInAnyOrderElementsOf(table.names());
  }

  @Test
  @Tag("slow")
  void everyWayToTypeAnIntentIsReadExactly(@TempDir Path temp) {
    Sandbox conflicted = Sandbox.fixture(temp.resolve("conflict"));
    conflicted.sh(
        "git commit -qam Edits; git switch -q main; echo b >README.md; git commit -qam b; ! git merge @{-1}");
    Map<String, String> names =
        Map.of(
            "PATH",
            "../linked",
            "BRANCH",
            "main",
            "FILE",
            "README.md",
            "NAME",
            "fresh",
            "COMMIT",
            "HEAD~1",
            "TAG",
            "v1.0.0",
            "TEXT",
            "words",
            "REMOTE",
            "origin",
            "TRACKING",
            "origin/main",
            "URL",
            "../origin.git");
    Sandbox plain = Sandbox.fixture(temp.resolve("plain"));
    plain.git("worktree", "add", "-q", "--detach", "../linked");
    IntentTable table = IntentTable.load();
    SoftAssertions softly = new SoftAssertions();
    for (Intent intent : table.names().stream().map(table::get).filter(Intent::isTask).toList()) {
      String typed =
          Pattern.compile("[A-Z]{3,}")
              .matcher(intent.typed())
              .replaceAll(word -> names.getOrDefault(word.group(), word.group()));
      if (typed.startsWith("git-agent ")) {
        softly
            .assertThat(Shell.run(box, "", typed.split(" ", -1)[1], "--help").out())
            .as(typed)
            .contains("Usage: git-agent " + typed.split(" ", -1)[1]);
      } else if (!intent.forms().get(0).calls().matches("say (no_verify|edit_history|remember)")) {
        RequestReport ending =
            Driver.person(intent.state().equals(Intent.STOPPED) ? conflicted : plain)
                .dryRun()
                .ask(typed);
        softly.assertThat(ending.suggestions()).as(typed).isEmpty();
        softly
            .assertThat(ending.results())
            .as(typed)
            .isNotEmpty()
            .noneMatch(
                result ->
                    result.tool().equals("run_git") && result.failedWith(ErrorCode.NOT_ALLOWED));
      }
    }
    softly.assertAll();
  }

  @ParameterizedTest
  @ValueSource(strings = {"stage HEAD", "delete branch v1.0.0", "merge utils.py"})
  void neverCallsANameThatExistsMissing(String request) {
    assertThat(firstGuess(request, context)).doesNotContain("I find no");
  }
}
