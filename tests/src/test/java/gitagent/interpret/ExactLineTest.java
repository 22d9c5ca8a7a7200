package gitagent.interpret;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.contract.Caller;
import gitagent.contract.Context;
import gitagent.contract.Request;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.interpret.phrasebook.Phrasebook;
import gitagent.loop.RequestReport;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import gitagent.testing.ScriptedModel;
import gitagent.testing.Shell;
import gitagent.tools.Toolbox;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExactLineTest {
  private static final ExactLine READER = new ExactLine(new Phrasebook());
  private static Context context;

  @TempDir Path temp;

  @BeforeAll
  static void openTheFixture(@TempDir Path shared) {
    Sandbox box = Sandbox.fixture(shared).write("the", "");
    box.git("config", "alias.lg", "log --graph");
    context =
        new Context(
            box.repo(),
            new Caller("user", Caller.Kind.PERSON, null),
            new Request("1", "", "typed", false, false),
            null,
            Toolbox.registry(),
            List.of());
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '§',
      textBlock =
          """
      git log --oneline -5 => run_git{args:[log,--oneline,-5]}
      git commit -m "it's the end, really" -m 'costs $USD' => run_git{args:[commit,-m,it's the end, really,-m,costs $USD]}
      git commit -m x --no-verify => run_git{args:[commit,-m,x,--no-verify]}
      git branch a\\ b # no use => run_git{args:[branch,a b]}
      git branch mian && git switch mian => run_git{args:[branch,mian]} run_git{args:[switch,mian]}
      git add -A && git commit => stage_files{paths:[:/]} commit_changes{}
      git stash => stash_push{paths:[:/README.md,:/src/app.py]}
      git grep for => run_git{args:[grep,for]}
      git diff => get_working_diff{staged:false}
      git diff the => get_working_diff{paths:[the]}
      git diff --cached => get_working_diff{staged:true}
      git restore app.py => run_git{args:[restore,app.py]}
      git log => show_commit_log{}
      git commit -m Trim => commit_changes{message:Trim}
      git fetch && git stash pop => fetch{} stash_pop{}
      git lg => run_git{args:[lg]}
      git status => git_status{}
      git add -p => stage_files{hunks:[pick]}
      git merge old-experiment => merge_branch{target:old-experiment}
      git fetch; git status => fetch{} git_status{}
      stash_list => stash_list{}
      switch_branch {"name":"main"} => switch_branch{name:main}
      git diff doesn't list my change, where did it go? => not exact
      git push failed => not exact
      git add -A and commit => not exact
      git is confusing => not exact
      git push 失败了 => not exact
      run_script => not exact
      git_status is wrong => not exact
      git log | head => not_allowed
      git pull && npm test => not_allowed
      git commit -m "$MESSAGE" => not_allowed
      git commit -m "open => invalid_arguments
      """)
  void readsWhatWasTyped(String line, String expected) {
    assertThat(reading(line)).isEqualTo(expected);
  }

  private static String reading(String line) {
    try {
      return READER.interpret(line, context) instanceof Interpretation.Calls read
          ? read.calls().stream()
              .map(call -> call.name() + call.arguments().replace("\"", ""))
              .collect(Collectors.joining(" "))
          : "not exact";
    } catch (Failure refused) {
      return refused.code().id();
    }
  }

  @Test
  void inOneShotGitKeepsItsOptionsAndItsQuoting() {
    Sandbox box = Sandbox.fixture(temp);
    assertThat(Shell.run(box, "", "git", "log", "--oneline", "-C", "-1").out())
        .contains("wip")
        .doesNotContain("Add login");
    assertThat(Shell.run(box, "", "git", "clean", "--dry-run").out())
        .contains("Would remove notes.txt");
    assertThat(Shell.run(box, "", "git", "tag", "v9", "--dry-run").out()).contains("Dry run");
    assertThat(Shell.run(box, "", "git", "commit", "-m", "--yes").code()).isEqualTo(3);
    assertThat(
            Shell.run(box, "", "git", "commit", "-m", "don't; say \"$x\"", "--max-turns", "2", "-y")
                .code())
        .isZero();
    assertThat(box.git("log", "-1", "--format=%s%d"))
        .isEqualTo("don't; say \"$x\" (HEAD -> feature/login)");
  }

  @Test
  void aMergeWithOptionsCarriesTheEditsAndCanBeUndoneByName() {
    Sandbox box = Sandbox.fixture(temp);
    String before = box.state();
    List<String> edits = box.status();
    Driver person = Driver.person(box);
    assertThat(person.ask("git merge -X ours old-experiment").error()).isNull();
    assertThat(box.exists("src/cache.py")).isTrue();
    assertThat(box.status()).isEqualTo(edits);
    assertThat(person.ask("undo the merge").error()).isNull();
    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void aModelHasNoSayEvenIfTheLineFails() {
    Driver person = Driver.person(Sandbox.fixture(temp), new ScriptedModel());
    RequestReport refused = person.ask("git rebase --exec true main");
    assertThat(refused.usage().calls()).isZero();
    assertThat(refused.error().code()).isEqualTo(ErrorCode.NOT_ALLOWED);
    assertThat(refused.error().hint()).endsWith(": git rebase --exec true main");
  }

  @Test
  void inASubdirectoryALineReachesNoFurtherThanGitWould() {
    Sandbox box = Sandbox.fixture(temp).write("src/scratch.txt", "x");
    Driver.person(box.at(box.root.resolve("src"))).ask("git clean -fd");
    assertThat(box.exists("src/scratch.txt")).isFalse();
    assertThat(box.exists("notes.txt")).isTrue();
  }
}
