package gitagent.guard;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.host.Exit;
import gitagent.testing.Sandbox;
import gitagent.testing.Shell;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OwnRewriteTest {
  private static final String QUESTION = "[y/N]";

  private Sandbox box;

  @BeforeEach
  void pushTheBranch(@TempDir Path directory) {
    box = Sandbox.fixture(directory);
    box.git("push", "-qu", "origin", "feature/login");
  }

  private static int questions(Exit<String> exit) {
    return exit.out().split(Pattern.quote(QUESTION), -1).length - 1;
  }

  @Test
  void anAmendAndItsPushEachAskOnceAndNameTheLoss() {
    assertThat(Shell.run(box, "", "--yes", "amend").code()).isEqualTo(3);
    for (String request : List.of("amend", "git push --force")) {
      Exit<String> exit = Shell.run(box, "y\n", request);
      assertThat(exit.code()).as(exit.toString()).isZero();
      assertThat(exit.out())
          .containsSubsequence("This would be lost", "commit 45f0287 wip", QUESTION);
    }
    assertThat(box.git("rev-parse", "@{u}")).isEqualTo(box.git("rev-parse", "HEAD"));
  }

  @ParameterizedTest
  @CsvSource({
    "git config user.email bob@example.com, amend",
    "git push -q origin HEAD:shared, amend",
    "git reset -q --soft HEAD~1, force push",
    "git commit -q --amend --reset-author -m other, force push"
  })
  void whatIsSharedOrNotReplacedStillAsksTwice(String setUp, String request) {
    box.sh(setUp);
    Exit<String> exit = Shell.run(box, "y\n", request);
    assertThat(questions(exit)).isEqualTo(2);
    assertThat(exit.code()).isEqualTo(3);
  }
}
