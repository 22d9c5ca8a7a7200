package gitagent.tools.history;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.error.ErrorCode;
import gitagent.git.RepoPath;
import gitagent.guard.Consent;
import gitagent.llm.ToolCall;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MergeAndPullTest {
  @TempDir Path directory;
  private Sandbox box;
  private Driver driver;

  @BeforeEach
  void fixture() {
    box = Sandbox.fixture(directory);
    driver = Driver.script(box).level(Consent.Level.WRITES);
  }

  /** Someone else pushes a file to main, and we have not fetched it. */
  private void colleaguePushes(String path) {
    box.git("clone", "-q", "../origin.git", "../other");
    box.at("../other").commit(path, "theirs\n", "Add " + path).git("push", "-q");
  }

  @Test
  void aPullThatKeepsMergesSavesTheIgnoredFileThatASideBranchStillTracks() {
    box.sh(
        """
        git reset -q --hard; git switch -q main; git merge -q origin/main
        git rm -q --cached config.ini; echo config.ini >>.gitignore
        git commit -qam 'Untrack the settings'; git push -q
        git merge -q --no-edit old-experiment; echo mine >config.ini; git config pull.rebase merges
        """);
    colleaguePushes("news.txt");
    Driver.script(box).ok("pull");
    driver.ok("undo");
    assertThat(box.read("config.ini")).isEqualTo("mine\n");
  }

  @Test
  void aProgramMustAllowEditsAndAPersonIsOfferedToCarryThem() {
    List<String> edits = box.status();
    driver.fails(ErrorCode.DIRTY_WORKTREE, "merge_branch", "target", "origin/main");
    Driver person = Driver.person(box).level(Consent.Level.WRITES);
    person.ok("merge_branch", "target", "origin/main");
    assertThat(person.lastPreview().steps().get(0).words()).contains("carrying", "README.md");
    assertThat(box.git("log", "-1", "--format=%P").split(" ")).hasSize(2);
    assertThat(box.status()).isEqualTo(edits);
  }

  @Test
  void thePreviewNamesTheFilesThatWillConflictAndLeavesNoObject() {
    box.git("stash", "-q");
    box.commit("CHANGELOG.md", "mine\n", "Start a changelog");
    String objects = box.git("count-objects");
    assertThat(driver.dryRun().call("merge_branch", "target", "origin/main").warnings())
        .anyMatch(warning -> warning.contains("conflicts in CHANGELOG.md"));
    assertThat(box.git("count-objects")).isEqualTo(objects);
  }

  @Test
  void anUntrackedFileInTheWayRefusesAndAnIgnoredOneIsALoss() {
    box.write("CHANGELOG.md", "mine\n");
    driver.fails(ErrorCode.DIRTY_WORKTREE, "cherry_pick", "ref", "origin/main");
    box.write(".git/info/exclude", "CHANGELOG.md\n");
    driver.fails(ErrorCode.APPROVAL_REQUIRED, "cherry_pick", "ref", "origin/main");
    assertThat(driver.lastPreview().losses()).singleElement().asString().contains("CHANGELOG.md");
  }

  @Test
  void aDryRunOfAPullKnowsTheNewFilesAndMovesNoRef() {
    colleaguePushes("news.txt");
    box.git("switch", "-q", "main");
    String refs = box.git("for-each-ref");
    driver.dryRun().call("pull");
    assertThat(driver.lastPreview().items().get(0).plan().touched())
        .contains(RepoPath.of("news.txt"));
    assertThat(box.git("for-each-ref")).isEqualTo(refs);
    List<String> edits = box.status();
    Driver.script(box).ok("pull");
    assertThat(box.git("rev-parse", "origin/main")).isEqualTo(box.git("rev-parse", "HEAD"));
    assertThat(box.exists("news.txt")).isTrue();
    assertThat(box.status()).isEqualTo(edits);
    assertThat(
            Driver.script(box).level(Consent.Level.READS).ok("pull").path("up_to_date").asBoolean())
        .isTrue();
  }

  @Test
  void divergedBranchesFollowTheConfigOrAsk() {
    box.git("switch", "-q", "main");
    box.commit("mine.txt", "mine\n", "Add mine");
    driver.fails(ErrorCode.AMBIGUOUS, "pull");
    driver.fails(ErrorCode.NOT_ALLOWED, "pull", "strategy", "ff-only");
    box.git("config", "pull.rebase", "true");
    driver.ok("pull");
    assertThat(box.git("log", "-2", "--format=%s")).isEqualTo("Add mine\nAdd changelog");
    colleaguePushes("news.txt");
    driver.ok("pull", "strategy", "merge");
    assertThat(box.git("log", "-1", "--format=%P").split(" ")).hasSize(2);
  }

  @Test
  void theStashRoundTripWithAPullAsksOnce() {
    colleaguePushes("news.txt");
    List<String> edits = box.status();
    driver.plan(
        ToolCall.of("stash_push"),
        ToolCall.of("switch_branch", "name", "main"),
        ToolCall.of("pull"),
        ToolCall.of("switch_branch", "name", "-"),
        ToolCall.of("stash_pop"));
    assertThat(driver.previews).hasSize(1);
    assertThat(driver.lastPreview().steps())
        .anyMatch(step -> step.words().contains("Fast-forward main to origin/main"));
    assertThat(box.git("show", "main:news.txt")).isEqualTo("theirs");
    assertThat(box.status()).isEqualTo(edits);
  }

  @Test
  void aBranchWithNoCommitYetCanPull() {
    Sandbox fresh = Sandbox.empty(directory.resolve("fresh")).write("mine.txt", "mine\n");
    fresh.git("remote", "add", "origin", box.root.resolve("../origin.git").toString());
    Driver.script(fresh).fails(ErrorCode.NOT_FOUND, "pull");
    fresh.sh(
        "git config branch.main.remote origin; git config branch.main.merge refs/heads/main; git add mine.txt");
    Driver.script(fresh).ok("pull");
    assertThat(fresh.exists("CHANGELOG.md")).isTrue();
    assertThat(fresh.status()).containsExactly("A  mine.txt");
  }
}
