package gitagent.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.git.InstalledGit;
import gitagent.host.Exit;
import gitagent.testing.Sandbox;
import gitagent.text.Json;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A git that is too old is refused once, before any front end starts. */
@Tag("slow")
class OldGitTest {
  private static final String REFUSAL = "needs git 2.38 or newer, and the git on PATH is 2.34.1.";

  @TempDir Path directory;

  /** Its git notes each call, and answers with its version. Only a new process finds that git. */
  private Sandbox withOldGit() {
    Sandbox box = Sandbox.empty(directory);
    box.write("../bin/git", "#!/bin/sh\necho \"$*\" >> ~/calls; echo git version 2.34.1\n");
    box.run("chmod", "+x", "../bin/git");
    box.variables.put("PATH", box.root.resolveSibling("bin") + ":" + box.variables.get("PATH"));
    return box;
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "merge topic", "commit", "mcp", "serve", "watch"})
  void everyFrontEndSaysWhatToInstallAndRunsNothingElse(String line) {
    Sandbox box = withOldGit();

    Exit<String> exit = box.launch("", line.isEmpty() ? new String[0] : line.split(" ", -1));

    assertThat(exit.code()).isEqualTo(2);
    assertThat(exit.err()).containsOnlyOnce(REFUSAL).contains("ppa:git-core/ppa");
    assertThat(box.read("../../home/calls").lines())
        .singleElement()
        .asString()
        .endsWith(" version");
  }

  @Test
  void aProgramGetsTheRefusalAsJson() {
    JsonNode error = Json.parse(withOldGit().launch("", "tool", "git_status").out()).path("error");

    assertThat(error.path("code").asText()).isEqualTo("invalid_settings");
    assertThat(error.path("message").asText()).contains(REFUSAL);
  }

  @Test
  void aCodingAgentsCommandIsNotBlocked() {
    String event =
        """
        {"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"ls"}}
        """;

    Exit<String> exit = withOldGit().launch(event, "hook", "claude");

    assertThat(exit.code()).isZero();
    assertThat(exit.out()).isEmpty();
    assertThat(exit.err()).contains(REFUSAL);
  }

  @Test
  void doctorSaysTheSameAndTheWaysOutStayOpen() {
    Sandbox box = withOldGit();

    Exit<String> doctor = box.launch("", "doctor");

    assertThat(doctor.out()).contains("failed", REFUSAL);
    assertThat(doctor.code()).isOne();
    assertThat(box.launch("", "--version").code()).isZero();
    assertThat(box.launch("", "hook", "uninstall", "claude", "--global").code()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "1.99.0, false",
    "2.9.5, false",
    "2.37.1 (Apple Git-137.1), false",
    "2.38.0, true",
    "2.38.1.windows.1, true",
    "2.100.0, true",
    "3.0.0, true"
  })
  void versionsCompareAsNumbers(String version, boolean passes) {
    Throwable refusal =
        catchThrowable(() -> InstalledGit.requireNewEnough("git version " + version));

    assertThat(refusal == null).isEqualTo(passes);
  }
}
