package gitagent.tools;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.host.Exit;
import gitagent.host.TerminalText;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import gitagent.testing.Shell;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Results say one thing, in plain text. */
class PlainResultsTest {
  private static final String COLOURED =
      "printf '\\033[41mFailed\\033[0m \\033]8;;http://x\\007here\\033]8;;\\007\\n'";

  private Sandbox box;
  private Driver driver;

  @BeforeEach
  void fixture(@TempDir Path temp) {
    box = Sandbox.fixture(temp);
    driver = Driver.script(box);
  }

  @Test
  void theEscapesOfAHookAndOfARemoteAreLeftOut() {
    box.hook("pre-commit", COLOURED + "; exit 1");
    box.write("../origin.git/hooks/pre-receive", "#!/bin/sh\n" + COLOURED + "; exit 1\n");
    box.run("chmod", "+x", "../origin.git/hooks/pre-receive");

    assertThat(Shell.run(box, "", "--yes", "commit", "-m", "Explain").err())
        .contains("Failed here")
        .doesNotContain("u001b", "[41m");
    // A newer git spells out a remote's escapes itself, all but the colours.
    assertThat(Shell.run(box, "", "--yes", "tool", "push").out())
        .containsAnyOf("Failed here", "Failed ^[]8;;")
        .doesNotContainIgnoringCase("u001b")
        .doesNotContain("[41m");
  }

  @Test
  void aLineThatIsDrawnAgainShowsAsItEnded() {
    assertThat(TerminalText.plain("10%\r\033[K50%\rdone\r\n\033(B\033[mok|\b/\b!\007\n\033"))
        .isEqualTo("done\nok!\n");
  }

  @Test
  void gitsOwnColoursAreLeftOutButAFilesEscapesAreItsContent() {
    box.sh("for key in ui branch status grep diff; do git config color.$key always; done");
    box.commit("art.txt", "\033[31mred\n", "Add some art");

    for (String line :
        List.of(
            "branch",
            "status",
            "grep greet",
            "reflog",
            "stash show -p",
            "log --color -1",
            "log -1 --format=%C(always,red)%s")) {
      assertThat(output(line)).as(line).isNotBlank().doesNotContain("\033");
    }
    assertThat(output("diff --color-words")).contains("[-name-]{+name.strip()+}");
    assertThat(output("show HEAD:art.txt")).isEqualTo("\033[31mred\n");
  }

  private String output(String line) {
    return driver.ok("run_git", "args", List.of(line.split(" ", -1))).path("output").asText();
  }

  @Test
  void aDistanceOrAMergeIsSaidOnlyWithWhatItIsMeasuredAgainst() {
    assertThat(driver.ok("list_branches").path("merged_into").asText()).isEqualTo("feature/login");
    assertThat(driver.ok("list_branches", "into", "main").path("merged_into").asText())
        .isEqualTo("main");
    assertThat(driver.ok("fetch").path("behind").isNull()).isTrue();

    box.git("switch", "-q", "main");
    assertThat(driver.ok("fetch").path("behind").asInt()).isEqualTo(1);

    box.git("config", "branch.main.merge", "refs/heads/gone");
    assertThat(driver.ok("fetch").path("behind").isNull()).isTrue();
    assertThat(driver.ok("git_status").path("upstream_gone").asBoolean()).isTrue();
  }

  @Test
  void aMergeCommitIsMadeBesideEditsAndTheResultSaysThatTheySurvived() {
    box.git("switch", "-q", "main");
    List<String> edits = box.status();

    Exit<String> exit =
        Shell.run(box, "", "--yes", "ask", "merge feature/login with a merge commit");

    assertThat(exit.out())
        .contains("Your uncommitted edits to README.md, src/app.py are still there.");
    assertThat(box.git("log", "-1", "--format=%P").split(" ", -1)).hasSize(2);
    assertThat(box.status()).isEqualTo(edits);
  }

  @Test
  void checkingOutATagDetachesHead() {
    box.git("reset", "-q", "--hard");

    assertThat(Shell.run(box, "", "--yes", "ask", "checkout v1.0.0").out())
        .contains("HEAD is detached");
    assertThat(box.git("log", "-1", "--format=%D")).isEqualTo("HEAD, tag: v1.0.0");
  }
}
