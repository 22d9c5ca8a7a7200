package gitagent.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import gitagent.cli.command.Interrupts;
import gitagent.cli.command.Stdio;
import gitagent.testing.Sandbox;
import gitagent.testing.Shell;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Standard output passes for a terminal, and the pager is a command that keeps what it is given.
 */
class PagerTest {
  private Sandbox box;

  @BeforeEach
  void fixture(@TempDir Path directory) {
    box = Sandbox.fixture(directory).write("long.txt", "line\n".repeat(50) + "\033[2Jlast\n");
    box.git("config", "core.pager", "cat > ../paged");
  }

  private String onTerminal(String... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Stdio stdio =
        new Stdio(
            InputStream.nullInputStream(), out, new ByteArrayOutputStream(), false, true, false);
    Cli.run(List.of(args), box.environment(), stdio, new Interrupts());
    return out.toString(UTF_8);
  }

  @Test
  void aLongReadGoesToGitsPagerEscapedAndInColour() {
    assertThat(onTerminal("show the diff")).doesNotContain("+line");
    assertThat(box.read("../paged")).contains("\033[32m+line", "\\u001b[2Jlast");
  }

  @Test
  void aPipeJsonAPlanAndAShortAnswerAreNotPaged() {
    assertThat(Shell.run(box, "", "show the diff").out()).contains("+line");
    assertThat(onTerminal("--json", "show the diff")).contains("+line");
    assertThat(onTerminal("commit", "-m", "subject\n" + "\nbody".repeat(50)))
        .contains("body", "[y/N]");
    assertThat(onTerminal("git log --oneline")).contains("Initial commit");
    assertThat(box.exists("../paged")).isFalse();
  }

  @Test
  void statusHasColourUnlessThatIsTurnedOff() {
    assertThat(onTerminal("git", "status")).contains("\033[32mstaged", "\033[31munstaged");
    box.variables.put("NO_COLOR", "1");
    assertThat(onTerminal("git", "status")).contains("README.md").doesNotContain("\033");
  }
}
