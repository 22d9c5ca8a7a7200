package gitagent.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import gitagent.testing.Sandbox;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The REPL on a pseudo-terminal, which util-linux's {@code script} provides. */
class TerminalTest {
  @Test
  @Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void typedAheadTextAnswersNothingAndCtrlCKeepsTheConversation(@TempDir Path directory)
      throws Exception {
    Sandbox box = Sandbox.fixture(directory);
    assumeTrue(box.sh("script --version 2>&1 || true").contains("util-linux"), "script is absent");
    ProcessBuilder builder =
        new ProcessBuilder("script", "-qec", "exec \"$LAUNCHER\"", "/dev/null")
            .directory(box.root.toFile());
    builder.environment().clear();
    builder.environment().putAll(box.variables);
    builder.environment().putAll(Map.of("TERM", "xterm", "LAUNCHER", Sandbox.launcher()));
    Process repl = builder.start();
    try {
      Reader screen = new InputStreamReader(repl.getInputStream(), UTF_8);
      await(screen, ")> ");
      type(repl, "create a branch called ahead\ry\ry");
      await(screen, "[y/N]");
      type(repl, "\r");
      await(screen, "Not approved");
      await(screen, ")> ");
      type(repl, "create a branch called stopped\r");
      await(screen, "[y/N]");
      type(repl, "\003");
      await(screen, ")> ");
      type(repl, "create a branch called agreed\r");
      await(screen, "[y/N]");
      type(repl, "y\r");
      await(screen, ")> ");
      type(repl, "\004");

      assertThat(repl.waitFor()).isZero();
      assertThat(box.git("branch")).contains("* agreed").doesNotContain("ahead", "stopped");
    } finally {
      repl.destroy();
    }
  }

  private static void type(Process repl, String keys) throws IOException {
    repl.getOutputStream().write(keys.getBytes(UTF_8));
    repl.getOutputStream().flush();
  }

  private static void await(Reader screen, String text) throws IOException {
    StringBuilder seen = new StringBuilder();
    while (seen.indexOf(text) < 0) {
      int c = screen.read();
      assertThat(c).as("waiting for %s after %s", text, seen).isNotNegative();
      seen.append((char) c);
    }
  }
}
