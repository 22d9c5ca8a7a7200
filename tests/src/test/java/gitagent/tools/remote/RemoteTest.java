package gitagent.tools.remote;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.guard.Consent;
import gitagent.llm.ToolCall;
import gitagent.loop.RequestReport;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RemoteTest {
  @TempDir Path directory;
  private Sandbox box;
  private Sandbox origin;
  private Driver driver;

  @BeforeEach
  void setUp() {
    box = Sandbox.fixture(directory);
    origin = box.at("../origin.git");
    driver = Driver.script(box).level(Consent.Level.WRITES);
  }

  private String colleaguePushes(String subject) {
    return origin.sh(
        "c=$(git commit-tree -p main -m '"
            + subject
            + "' main^{tree}); git update-ref refs/heads/main $c; echo $c");
  }

  @Test
  void fetchNeverPrunesOrMovesLocalRefsWhateverTheConfigSays() {
    box.sh(
        """
        git config fetch.prune true; git config fetch.pruneTags true; git tag local-only
        git config --add remote.origin.fetch '+refs/heads/*:refs/heads/*'
        git config --add remote.origin.fetch '+refs/tags/*:refs/tags/*'
        """);
    origin.sh("git branch -D fix/typo; git tag -f v1.0.0 main");
    String tip = colleaguePushes("News");
    String before = box.state();
    assertThat(driver.level(Consent.Level.READS).ok("fetch").path("updated"))
        .extracting(JsonNode::asText)
        .containsExactly("origin/main");
    assertThat(box.state()).isEqualTo(before);
    assertThat(box.git("rev-parse", "origin/main", "origin/fix/typo")).startsWith(tip);
  }

  @Test
  void aFirstPushSetsTheUpstreamShowsTheLinkAndSendsNothingElse() {
    box.sh(
        "git config push.default matching; git config push.followTags true; git tag -am private private; git branch -f fix/typo");
    origin.sh(
        "printf '#!/bin/sh\\necho Open https://forge.example/pr/new\\n' > hooks/post-receive; chmod +x hooks/*");
    String before = origin.git("for-each-ref");
    JsonNode data = driver.ok("push");
    assertThat(data.path("link").asText()).isEqualTo("https://forge.example/pr/new");
    assertThat(driver.lastPreview().steps().get(0).detail())
        .contains("wip", "Add login form", "files: src/login.py, tests/test_login.py")
        .hasLineCount(4);
    assertThat(box.git("rev-parse", "--abbrev-ref", "@{u}")).isEqualTo("origin/feature/login");
    assertThat(origin.git("for-each-ref")).endsWith(before).hasLineCount(4);
  }

  @Test
  void aBranchStartedFromMainIsNotPushedOntoMain() {
    box.sh("git switch -qc topic origin/main; git commit -qm 'Document login'");
    String main = origin.git("rev-parse", "main");
    driver.ok("push");
    assertThat(origin.git("rev-parse", "main")).isEqualTo(main);
    assertThat(box.git("rev-parse", "--abbrev-ref", "@{u}")).isEqualTo("origin/topic");
  }

  @Test
  void aForcedPushListsSavesAndCanRestoreWhatItDrops() {
    String theirs = colleaguePushes("Colleague work");
    driver.ok("fetch");
    assertThat(driver.fails(ErrorCode.GIT_FAILED, "push", "branch", "main").hint())
        .contains("Pull");
    driver.fails(ErrorCode.APPROVAL_REQUIRED, "push", "branch", "main", "force", true);
    assertThat(driver.lastPreview().losses())
        .hasSize(2)
        .first()
        .asString()
        .endsWith("Colleague work");
    JsonNode data =
        driver.level(Consent.Level.EVERYTHING).ok("push", "branch", "main", "force", true);
    assertThat(origin.git("rev-parse", "main")).isEqualTo(box.git("rev-parse", "main"));
    driver.ok("undo");
    assertThat(box.git("rev-parse", data.path("saved_as").asText())).isEqualTo(theirs);
    box.sh(
        "git reflog expire --expire=now --all; git gc -q --prune=now; "
            + data.path("put_back").asText());
    assertThat(origin.git("rev-parse", "main")).isEqualTo(theirs);
  }

  @Test
  void aPushThatWasNotPreviewedBreaksTheLease() {
    String theirs = colleaguePushes("Unseen");
    Failure failure =
        driver
            .level(Consent.Level.EVERYTHING)
            .fails(ErrorCode.GIT_FAILED, "push", "branch", "main", "force", true);
    assertThat(failure).hasMessageContaining("Nothing was overwritten");
    assertThat(origin.git("rev-parse", "main")).isEqualTo(theirs);
    assertThat(box.git("for-each-ref", "refs/git-agent")).isEmpty();
  }

  @Test
  void aBranchThatTheRemoteDeletedCanBePushedAfreshWithoutForce() {
    origin.git("branch", "-D", "fix/typo");
    box.git("branch", "-f", "fix/typo", "old-experiment");
    driver.ok("push", "branch", "fix/typo");
    assertThat(origin.git("log", "-1", "--format=%s", "fix/typo")).isEqualTo("Try a cache");
  }

  @Test
  void aRefusalByTheRemoteShowsItsReason() {
    origin.sh(
        "printf '#!/bin/sh\\necho Needs a ticket; exit 1\\n' > hooks/pre-receive; chmod +x hooks/*");
    assertThat(driver.fails(ErrorCode.GIT_FAILED, "push"))
        .hasMessageContainingAll("origin refused", "Needs a ticket");
  }

  @Test
  void mirrorsAndUrlsAreRefused() {
    driver.fails(ErrorCode.NOT_FOUND, "push", "remote", "../origin.git");
    driver.fails(ErrorCode.NOT_FOUND, "fetch", "remote", "../origin.git");
    box.git("config", "remote.origin.mirror", "true");
    driver.fails(ErrorCode.NOT_ALLOWED, "push");
  }

  @Test
  void taggingAndPushingTheTagAsksOnce() {
    RequestReport ending =
        driver.plan(
            ToolCall.of("create_tag", "name", "v1.1.0", "ref", "main", "message", "# Release"),
            ToolCall.of("push", "tag", "v1.1.0"));
    assertThat(ending.error()).isNull();
    assertThat(driver.previews).hasSize(1);
    assertThat(driver.lastPreview().steps().get(1).detail()).isEmpty();
    assertThat(origin.git("tag", "-n", "-l", "v1.1.0")).endsWith("# Release");
    assertThat(origin.git("branch")).doesNotContain("login");
  }

  @Test
  void branchingCommittingAndPushingAsksOnce() {
    RequestReport ending =
        driver.plan(
            ToolCall.of("create_branch", "name", "docs"),
            ToolCall.of("commit_changes", "message", "Document the login"),
            ToolCall.of("push"));
    assertThat(ending.error()).isNull();
    assertThat(driver.previews).hasSize(1);
    assertThat(origin.git("log", "-1", "--format=%s", "docs")).isEqualTo("Document the login");
  }
}
