package gitagent.cli.repl;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.host.Exit;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import gitagent.testing.Shell;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OwnShellTest {
  private Sandbox box;

  @BeforeEach
  void fixture(@TempDir Path directory) {
    box = Sandbox.fixture(directory);
    box.git("config", "alias.mark", "tag marked");
  }

  @Test
  void undoTakesBackAShellCommandWhichReadsNoneOfTheRequests() {
    String before = box.state();
    Exit<String> exit =
        Shell.run(box, "!cat; git reset --hard; rm notes.txt; exit 7\n/journal\n/undo\ny\n");
    assertThat(exit.err()).contains("exited with 7", "That dropped", "notes.txt");
    assertThat(exit.out()).containsSubsequence("HEAD is now at", "/journal", "git reset --hard");
    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void anAliasIsOfferedAndOnlyAYesRunsIt() {
    assertThat(Shell.run(box, "git mark\na\n", "--force-destructive").out())
        .contains("team's policy", "Run it unguarded? [y/N]");
    assertThat(box.git("tag")).doesNotContain("marked");
    assertThat(Shell.run(box, "git mark\ny\n!git tag\n/undo\ny\n").out()).contains("marked\n");
    assertThat(box.git("tag")).doesNotContain("marked");
  }

  @Test
  void nothingRunsInADryRunOrOutsideTheRepl() {
    String before = box.state();
    assertThat(Shell.run(box, "!touch made\ngit mark\ny\n", "--dry-run").out())
        .doesNotContain("unguarded");
    assertThat(Shell.run(box, "y\n", "git", "mark", "--yes").err())
        .contains("your own shell", ": git mark");
    Shell.run(box, "y\n", "--force-destructive", "!touch made");
    Driver.person(box).ask("!touch made");
    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void whatAGateRefusesIsNotOffered() {
    box.write(".env", "TOKEN=1\n").git("add", ".env");
    Exit<String> exit = Shell.run(box, "git commit -m settings\ny\ny\n");
    assertThat(exit.out()).contains("type allow").doesNotContain("unguarded");
  }

  @Test
  void aLossThatUndoCouldNotTakeBackIsNotOffered() {
    box.sh("git worktree add -q --detach ../linked && git init -q ../linked/inner");
    assertThat(Shell.run(box, "git worktree remove --force ../linked\ny\n").out())
        .doesNotContain("unguarded");
    assertThat(box.exists("../linked/inner/.git")).isTrue();
  }
}
