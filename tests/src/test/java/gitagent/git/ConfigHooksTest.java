package gitagent.git;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import gitagent.host.Exit;
import gitagent.patch.ChangeList;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import gitagent.testing.Shell;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Since git 2.54 a hook can be a line of config, which no hooks directory turns off. */
@Tag("slow")
class ConfigHooksTest {
  private Sandbox box;

  @BeforeEach
  void aGlobalHookThatLeavesAMark(@TempDir Path directory) {
    box = Sandbox.empty(directory).commit("f", "good\n", "Good").commit("f", "bad\n", "Bad");
    box.git("config", "--global", "hook.it's mine.command", "touch ~/mark #");
    for (String event : List.of("post-checkout", "post-index-change", "reference-transaction")) {
      box.git("config", "--global", "--add", "hook.it's mine.event", event);
    }
    box.git("branch", "probe");
    assumeTrue(box.exists("../../home/mark"), "git 2.54 brought hooks in the config");
    box.sh("rm ~/mark");
  }

  @Test
  void aBisectInItsOwnCheckoutRunsNone() {
    Exit<String> found =
        Shell.run(box, "", "bisect", "--good", "HEAD~1", "--", "grep", "good", "f");

    assertThat(found.out()).contains("The first bad commit is", "Bad");
    assertThat(box.exists("../../home/mark")).isFalse();
  }

  @Test
  void pairingAMovedFileWithItsOldNameRunsNone() {
    box.sh("mv f g");

    assertThat(new ChangeList().read(box.repo(), 10).unstaged().rows()).hasSize(1);

    assertThat(box.exists("../../home/mark")).isFalse();
  }

  @Test
  void aRehearsalRunsNone() {
    Driver.script(box).dryRun().call("switch_branch", "name", "probe");

    assertThat(box.exists("../../home/mark")).isFalse();
  }
}
