package gitagent.tools.bisect;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.error.ErrorCode;
import gitagent.guard.Consent;
import gitagent.host.Exit;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import gitagent.testing.Shell;
import gitagent.text.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BisectTest {
  private static final String PASSES = "test $(cat n) -lt 5";

  private Sandbox box;

  /** Commit N holds N in the file "n", and the fault comes with the fifth. */
  @BeforeEach
  void commitOneToSeven(@TempDir Path directory) {
    box = Sandbox.empty(directory);
    box.sh(
        "echo kept >other; for n in 1 2 3 4 5 6 7; do echo $n >n; git add .; git commit -qm \"step $n\"; done");
  }

  private Exit<String> search(String good, String... command) {
    List<String> args = new ArrayList<>(List.of("bisect", "--json", "--good", good, "--"));
    args.addAll(List.of(command));
    return Shell.run(box, "", args.toArray(String[]::new));
  }

  @Test
  void aTypedCommandNeedsNoYesAndCannotTouchTheRepository() {
    box.write("n", "edited\n")
        .write(
            "check",
            "pwd >\"$HOME/where\"; git tag -f moved; test \"$1\" = --dry-run && " + PASSES);
    String before = box.state();

    Exit<String> exit = search("HEAD~6", "sh", "check", "--dry-run");

    assertThat(exit.code()).as(exit.err()).isZero();
    assertThat(Json.parse(exit.out()).at("/results/0/data/first_bad/subject").asText())
        .isEqualTo("step 5");
    assertThat(box.state()).isEqualTo(before);
    assertThat(Path.of(box.read("../../home/where").strip())).doesNotExist();
  }

  @Test
  void skippedCommitsLeaveTheAnswerInDoubt() {
    Exit<String> exit = search("HEAD~4", "sh", "-c", "grep -q 4 n && exit 125; " + PASSES);

    assertThat(
            Json.parse(exit.out())
                .at("/results/0/data/candidates")
                .valueStream()
                .map(JsonNode::asText))
        .containsExactlyInAnyOrder(box.git("rev-parse", "HEAD~2"), box.git("rev-parse", "HEAD~3"));
  }

  @Test
  void aTestThatCannotTellTheEndsApartBlamesNoCommit() {
    assertThat(search("HEAD~6", "true").err()).contains("passes at", "named as bad");
    assertThat(search("HEAD~1", "sh", "-c", PASSES).err()).contains("step 6", "named as good");
    assertThat(search("HEAD~6", "./absent").err()).contains("Could not start ./absent");
    assertThat(search("HEAD", "true").code()).isEqualTo(2);
  }

  @Test
  void theToolRunsOnlyAnAcceptedScriptAndOnlyAfterAYes() {
    box.write("../proposal/scripts/passes", "#!/bin/sh\n" + PASSES + "\n");
    Driver.script(box).fails(ErrorCode.NOT_FOUND, "bisect", "good", "HEAD~3", "script", "passes");
    Shell.run(box, "", "state", "propose", "--from", "../proposal", "--reason", "test");
    Shell.run(box, "y\ny\n", "state", "accept");
    Driver driver = Driver.script(box).level(Consent.Level.LOCAL_WRITES);

    driver.fails(ErrorCode.APPROVAL_REQUIRED, "bisect", "good", "HEAD~3", "script", "passes");
    JsonNode found =
        driver.level(Consent.Level.WRITES).ok("bisect", "good", "HEAD~3", "script", "passes");

    assertThat(found.at("/first_bad/subject").asText()).isEqualTo("step 5");
  }

  @Test
  void byHandOtherWorkStaysAndWorkInTheWayIsRefused() {
    Driver driver = Driver.script(box).level(Consent.Level.WRITES);
    box.write("n", "edited\n");
    driver.fails(ErrorCode.DIRTY_WORKTREE, "bisect", "good", "HEAD~3");
    box.write("n", "7\n").write("other", "edited\n").git("add", "other");

    JsonNode step = driver.ok("bisect", "good", "HEAD~3");
    while (!step.path("done").asBoolean()) {
      step =
          driver.ok("bisect", "mark", Integer.parseInt(box.read("n").strip()) < 5 ? "good" : "bad");
    }
    driver.ok("abort_operation");

    assertThat(step.at("/first_bad/subject").asText()).isEqualTo("step 5");
    assertThat(box.branch()).isEqualTo("main");
    assertThat(box.status()).containsExactly("M  other");
  }

  @Test
  void aSkippedOrNamedCommitIsJudgedInTheBisectThatBlocksOtherSteps() {
    box.sh("git bisect start HEAD HEAD~3; git bisect skip main~1 main~2 || git checkout -q main~1");
    Driver driver = Driver.script(box);
    assertThat(
            driver.fails(ErrorCode.OPERATION_IN_PROGRESS, "merge_branch", "target", "main").hint())
        .contains("abort_operation")
        .doesNotContain("continue_operation");
    assertThat(driver.ok("bisect", "mark", "bad").path("candidates")).hasSize(2);
    assertThat(
            driver.ok("bisect", "mark", "good", "good", "main~2").at("/first_bad/subject").asText())
        .isEqualTo("step 6");
  }
}
