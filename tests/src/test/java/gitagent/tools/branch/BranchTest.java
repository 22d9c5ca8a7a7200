package gitagent.tools.branch;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.guard.Consent;
import gitagent.llm.ToolCall;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BranchTest {
  @TempDir Path directory;
  private Sandbox box;
  private Driver driver;

  @BeforeEach
  void setUp() {
    box = Sandbox.fixture(directory);
    driver = Driver.script(box).level(Consent.Level.WRITES);
  }

  @Test
  void namesThatGitWouldMisreadAreInvalid() {
    for (String tool : List.of("create_branch", "switch_branch", "delete_branch")) {
      driver.fails(ErrorCode.INVALID_ARGUMENTS, tool, "name", "--force");
    }
    for (String name : List.of("a b", "HEAD", "@{-1}", "a..b")) {
      driver.fails(ErrorCode.INVALID_ARGUMENTS, "create_branch", "name", name);
    }
    driver.fails(ErrorCode.ALREADY_EXISTS, "create_branch", "name", "feature");
  }

  @Test
  void createSwitchesUnlessToldNotTo() {
    driver.ok("create_branch", "name", "backup", "switch", false);
    assertThat(box.branch()).isEqualTo("feature/login");
    List<String> edits = box.status();
    driver.ok("create_branch", "name", "文档", "start", "origin/main");
    assertThat(box.branch()).isEqualTo("文档");
    assertThat(box.status()).isEqualTo(edits);
  }

  @Test
  void aSwitchThatWouldOverwriteEditsIsRefusedBeforeAsking() {
    Failure failure =
        driver.fails(ErrorCode.DIRTY_WORKTREE, "switch_branch", "name", "old-experiment");
    assertThat(failure).hasMessageContaining("README.md, src/app.py");
    assertThat(failure.hint()).contains("stash_push");
    assertThat(driver.previews).isEmpty();
  }

  @Test
  void anIgnoredFileInTheWayIsALoss() {
    box.sh("git reset -q --hard; echo cache.py >> .git/info/exclude; echo mine > src/cache.py");
    driver.fails(ErrorCode.APPROVAL_REQUIRED, "switch_branch", "name", "old-experiment");
    assertThat(driver.lastPreview().losses()).containsExactly("ignored file src/cache.py (1 line)");
  }

  @Test
  void aNameThatOnlyTheRemoteHasBecomesATrackingBranch() {
    box.git("branch", "-D", "fix/typo");
    driver.ok("switch_branch", "name", "fix/typo");
    assertThat(box.git("rev-parse", "--abbrev-ref", "@{u}")).isEqualTo("origin/fix/typo");
  }

  @Test
  void aRemoteBranchThatHasALocalOneIsCheckedOutDetached() {
    box.git("reset", "-q", "--hard");
    assertThat(driver.ok("switch_branch", "name", "origin/main").path("branch").isNull()).isTrue();
    assertThat(box.git("rev-parse", "HEAD")).isEqualTo(box.git("rev-parse", "origin/main"));
  }

  @Test
  void comingBackFromTheBranchOneWasAlreadyOnStaysThere() {
    box.git("switch", "-q", "main");
    driver.plan(
        ToolCall.of("switch_branch", "name", "main"), ToolCall.of("switch_branch", "name", "-"));
    assertThat(box.branch()).isEqualTo("main");
  }

  @Test
  void leavingCommitsOnADetachedHeadIsALoss() {
    box.sh("git switch -q --detach; git commit -qm stranded");
    driver.fails(ErrorCode.APPROVAL_REQUIRED, "switch_branch", "name", "main");
    assertThat(driver.lastPreview().losses().get(0)).endsWith("stranded");
    driver.level(Consent.Level.EVERYTHING).ok("switch_branch", "name", "main");
    driver.ok("switch_branch", "name", "-");
    assertThat(box.git("log", "-1", "--format=%s")).isEqualTo("stranded");
  }

  @Test
  void onlyAMergedBranchGoesWithoutForce() {
    driver.ok("delete_branch", "name", "fix/typo");
    driver.fails(ErrorCode.NOT_MERGED, "delete_branch", "name", "old-experiment");
    driver.fails(ErrorCode.NOT_ALLOWED, "delete_branch", "name", "feature/login");
    driver.fails(
        ErrorCode.APPROVAL_REQUIRED, "delete_branch", "name", "old-experiment", "force", true);
    assertThat(driver.lastPreview().losses()).singleElement().asString().endsWith("Try a cache");
  }

  @Test
  void aBranchInAnotherWorktreeIsLeftAlone() {
    box.git("worktree", "add", "-q", "../linked", "main");
    assertThat(driver.fails(ErrorCode.NOT_ALLOWED, "switch_branch", "name", "main"))
        .hasMessageContaining("linked");
    driver.fails(ErrorCode.NOT_ALLOWED, "delete_branch", "name", "main");
  }

  @Test
  void theListHasRemoteBranchesAndSaysWhatIsMerged() {
    JsonNode data = driver.ok("list_branches");
    assertThat(data.path("remote_branches"))
        .extracting(JsonNode::asText)
        .containsExactly("origin/fix/typo", "origin/main");
    assertThat(data.path("branches"))
        .filteredOn(row -> !row.path("merged").asBoolean())
        .extracting(row -> row.path("name").asText())
        .containsExactly("old-experiment");
  }

  @Test
  void aComparisonShowsWhatEachSideAdded() {
    JsonNode data = driver.ok("branch_diff", "branch", "origin/main");
    assertThat(data.path("ahead").asInt()).isEqualTo(3);
    assertThat(data.at("/current/diff").asText())
        .contains("+def login")
        .doesNotContain("Changelog");
    assertThat(data.at("/other/diff").asText()).contains("+# Changelog");
  }

  @Test
  void aTagIsCheckedOutDetachedUnlessABranchHasItsName() {
    box.sh("git reset -q --hard; git tag old-experiment main");
    driver.ok("switch_branch", "name", "v1.0.0");
    assertThat(box.git("log", "-1", "--format=%D")).isEqualTo("HEAD, tag: v1.0.0");
    driver.ok("switch_branch", "name", "old-experiment");
    assertThat(box.git("symbolic-ref", "HEAD")).isEqualTo("refs/heads/old-experiment");
  }
}
