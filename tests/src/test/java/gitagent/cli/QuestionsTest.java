package gitagent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.host.Exit;
import gitagent.testing.Sandbox;
import gitagent.testing.Shell;
import gitagent.text.Json;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QuestionsTest {
  private static final String BRANCH = "create a branch called x";
  private static final String DISCARD = "discard my changes to src/app.py";

  private Sandbox box;

  @BeforeEach
  void fixture(@TempDir Path directory) {
    box = Sandbox.fixture(directory);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\n", "n\n", "yes, but not now\n"})
  void whateverIsNotAClearYesIsANo(String answer) {
    Exit<String> exit = Shell.run(box, answer, BRANCH);

    assertThat(exit.code()).isEqualTo(3);
    assertThat(exit.out()).contains("$ git switch -c x", "[write]", "[y/N]");
    assertThat(box.branch()).isEqualTo("feature/login");
  }

  @ParameterizedTest
  @ValueSource(strings = {"y", " YES \r\n", "ｙ\n"})
  void aYesCountsHoweverItIsTyped(String answer) {
    Exit<String> exit = Shell.run(box, answer, BRANCH);

    assertThat(exit.code()).isZero();
    assertThat(exit.out()).contains("git-agent undo");
    assertThat(box.branch()).isEqualTo("x");
  }

  @Test
  void aYesMeantForTheCommitDoesNotOverruleAGate() {
    box.write(".env", "TOKEN=1\n").git("add", ".env");
    String before = box.state();

    assertThat(Shell.run(box, "y\ny\ny\n", "commit my changes").code()).isEqualTo(1);
    assertThat(box.state()).isEqualTo(before);
    assertThat(Shell.run(box, "Allow\ny\n", "commit my changes").code()).isZero();
    assertThat(box.git("show", "--name-only", "--format=")).contains(".env");
  }

  @Test
  void aDestructiveStepNeedsASecondYesThatNamesTheLoss() {
    String before = box.state();

    Exit<String> once = Shell.run(box, "y\n", DISCARD);

    assertThat(once.code()).isEqualTo(3);
    assertThat(once.out()).containsSubsequence("[y/N] y", "would be lost", "src/app.py", "[y/N]");
    assertThat(Shell.run(box, "", "--yes", DISCARD).code()).isEqualTo(3);
    assertThat(Shell.run(box, "a\na\n", DISCARD).code()).isEqualTo(3);
    assertThat(box.state()).isEqualTo(before);
    assertThat(Shell.run(box, "y\ny\n", DISCARD).code()).isZero();
    assertThat(box.git("diff", "--name-only")).isEmpty();
  }

  @Test
  void aDryRunOutranksEveryYes() {
    String before = box.state();

    Exit<String> exit = Shell.run(box, "y\ny\n", DISCARD, "--force-destructive", "--dry-run");

    assertThat(exit.code()).isZero();
    assertThat(exit.out()).contains("[destructive]", "loses: ").doesNotContain("[y/N]");
    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void underJsonTheQuestionGoesToStandardError() {
    Exit<String> exit = Shell.run(box, "y\n", "--json", BRANCH);

    assertThat(Json.parse(exit.out()).at("/results/0/tool").asText()).isEqualTo("create_branch");
    assertThat(exit.err()).contains("[y/N]");
  }

  @Test
  void aFileNameCannotRedrawTheQuestion() {
    String name = "src/a\033[2K\r" + (char) 0x202e + "\nGo on.py";
    box.write(name, "old\n").git("add", "src");
    box.write(name, "new\n");

    Exit<String> exit = Shell.run(box, "y\n", "discard my changes to src");

    assertThat(exit.out()).contains("Go on.py", "would be lost");
    assertThat(exit.out() + exit.err())
        .doesNotContain("\033", "\r", String.valueOf((char) 0x202e), "\nGo on.py");
  }
}
