package gitagent.rehearsal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.contract.Result;
import gitagent.error.ErrorCode;
import gitagent.llm.ToolCall;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ForetoldFailureTest {
  private Sandbox box;
  private Driver driver;

  @BeforeEach
  void start(@TempDir Path directory) {
    box = Sandbox.fixture(directory);
    driver = Driver.script(box);
  }

  private static List<String> words(String command) {
    return List.of(command.split(" ", -1));
  }

  private String fails(ErrorCode code, String command) {
    return driver.fails(code, "run_git", "args", words(command)).getMessage();
  }

  @Test
  void aMissingNameOrChangeHasItsOwnCode() {
    fails(ErrorCode.NOT_FOUND, "mv nope x");
    fails(ErrorCode.NOT_FOUND, "switch nope");
    fails(ErrorCode.NOTHING_TO_COMMIT, "commit -m Validmessage nope");
    fails(ErrorCode.NOTHING_TO_COMMIT, "commit -m Validmessage config.ini");
  }

  @Test
  void aFileInAStatusListingIsNotInTheWay() {
    box.sh("git reset -q --hard; git commit -q --allow-empty -m empty");
    assertThat(fails(ErrorCode.GIT_FAILED, "revert --no-edit HEAD")).startsWith("This would fail");
  }

  @Test
  void aRawCommandThatGitRefusesForAnEditNamesOnlyThatFile() {
    driver.ok("run_git", "args", words("stash apply"));
    assertThat(fails(ErrorCode.GIT_FAILED, "stash apply"))
        .contains("src/utils.py")
        .doesNotContain("notes.txt");
  }

  @Test
  void aDeletionOnTheRemoteReportsThePushAlone() {
    assertThat(
            driver.ok("run_git", "args", words("push origin :fix/typo")).path("command").asText())
        .startsWith("git push ")
        .doesNotContain("&&");
  }

  @Test
  void aPickThatStopsAtAnEmptyCommitRunsUpToThere() {
    box.sh("git reset -q --hard; git switch -q main; git cherry-pick feature/login~2");
    fails(ErrorCode.GIT_FAILED, "cherry-pick main..feature/login feature/login~2");
    assertThat(driver.lastPreview().warnings()).anyMatch(text -> text.contains("stops part-way"));
    driver.ok("run_git", "args", words("cherry-pick --skip"));
    assertThat(box.repo().operation()).isEmpty();
  }

  @Test
  void aDryRunThatWouldFailKeepsItsPreviews() {
    List<Result> results =
        driver
            .dryRun()
            .plan(
                ToolCall.of("run_git", "args", words("branch -d old-experiment")),
                ToolCall.of("stash_push"))
            .results();
    assertThat(results.get(0).error())
        .hasMessageStartingWith("This would fail, so nothing was changed: ");
    assertThat(results).hasSize(2);
    for (Result result : results) {
      JsonNode json = result.toJson();
      assertThat(json.path("dry_run").asBoolean()).isTrue();
      assertThat(json.at("/preview/steps")).hasSize(1);
    }
  }

  @Test
  void aFailureInALinkedWorktreeNamesTheRealMainOne() {
    box.sh("git worktree add -q ../linked main");
    Driver linked = Driver.script(box.at(box.root.resolveSibling("linked")));
    ToolCall tag = ToolCall.of("run_git", "args", words("tag here"));
    for (ToolCall change :
        List.of(
            ToolCall.of("switch_branch", "name", "feature/login"),
            ToolCall.of("run_git", "args", words("switch feature/login")))) {
      assertThat(linked.plan(tag, change).results().get(1).error())
          .hasMessageContaining(box.root.toString())
          .hasMessageNotContaining("/.git");
    }
  }

  @Test
  void anEditedFileInLfsComesBackFromAStashWithoutAWarning() {
    Assumptions.assumeTrue(box.attempt("", List.of("git", "lfs", "version")).ok());
    box.sh("git reset -q --hard; git lfs install --local --skip-repo; git lfs track '*.bin'");
    box.commit(".gitattributes", box.read(".gitattributes"), "track").commit("a.bin", "big", "add");
    box.write("a.bin", "edited");
    assertThat(driver.plan(ToolCall.of("stash_push"), ToolCall.of("stash_pop")).results())
        .allMatch(Result::ok)
        .flatMap(Result::warnings)
        .noneMatch(warning -> warning.contains("differs from the preview"));
    assertThat(box.read("a.bin")).isEqualTo("edited");
  }
}
