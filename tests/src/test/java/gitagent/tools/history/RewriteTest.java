package gitagent.tools.history;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.guard.Consent;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RewriteTest {
  private static final String ODD = "#12 -x `date` $HOME 登录\n\n# not a comment";
  private static final List<String> EDITS =
      List.of("M  README.md", " M src/app.py", "?? notes.txt");

  @TempDir Path directory;
  private Sandbox box;
  private Driver driver;

  @BeforeEach
  void fixture() {
    box = Sandbox.fixture(directory);
    driver = Driver.script(box).level(Consent.Level.WRITES);
  }

  private String subjects() {
    return box.git("log", "--format=%s", "main..").replace('\n', '|');
  }

  @Test
  void rewordingStoresTheMessageAsGivenAndLeavesTheIndexOut() {
    String tree = box.git("rev-parse", "HEAD^{tree}");
    driver.ok("reword_commit", "ref", "HEAD~2", "message", "- " + ODD);
    box.git("config", "commit.cleanup", "strip");
    driver.ok("reword_commit", "ref", "HEAD", "message", ODD);
    driver.ok("reword_commit", "ref", "HEAD~1", "message", "Test the login");
    assertThat(box.git("log", "-1", "--format=%B")).isEqualTo(ODD);
    assertThat(box.git("log", "-1", "--format=%B", "HEAD~2")).isEqualTo("- " + ODD);
    assertThat(box.git("rev-parse", "HEAD^{tree}")).isEqualTo(tree);
    assertThat(box.status()).isEqualTo(EDITS);
  }

  @Test
  void rewordingTheCommitThatUntrackedAFileLeavesThatFileAlone() {
    box.sh(
        """
        git reset -q --hard; git rm -q --cached config.ini; echo config.ini >>.gitignore
        git commit -qam 'Untrack the settings'; git commit -q --allow-empty -m 'Go on'
        echo mine >config.ini
        """);
    driver.ok("reword_commit", "ref", "HEAD~1", "message", "Keep the settings local");
    assertThat(box.git("log", "-2", "--format=%s")).isEqualTo("Go on\nKeep the settings local");
    assertThat(box.read("config.ini")).isEqualTo("mine\n");
  }

  @Test
  void squashingDoesNotSweepInWhatIsStaged() {
    String tree = box.git("rev-parse", "HEAD^{tree}");
    Driver.script(box.at("src")).ok("squash_commits", "count", 3, "message", "Add login");
    assertThat(subjects()).isEqualTo("Add login");
    assertThat(box.git("rev-parse", "HEAD^{tree}")).isEqualTo(tree);
    assertThat(box.status()).isEqualTo(EDITS);
    driver.fails(ErrorCode.INVALID_ARGUMENTS, "squash_commits", "count", 1);
    driver.fails(ErrorCode.INVALID_ARGUMENTS, "squash_commits", "count", 99);
  }

  @Test
  void aSquashWithNoMessageGetsOneAndTheGatesApply() {
    driver.fails(ErrorCode.BAD_MESSAGE, "reword_commit", "ref", "HEAD~1", "message", "");
    box.write("notes.txt", "AKIA" + "Q7ZR4M2XK9TB5WNC\n");
    driver.fails(ErrorCode.SECRET_DETECTED, "amend_commit", "paths", List.of("notes.txt"));
    driver.ok("squash_commits", "count", 3);
    assertThat(box.git("log", "--format=%B", "main.."))
        .startsWith("Add login form")
        .contains("Add login tests");
  }

  @Test
  void aRefusedAmendLeavesANewFileUntracked(@TempDir Path temp) {
    Sandbox box = Sandbox.fixture(temp).hook("pre-commit", "echo lint says no; exit 1");
    String before = box.state();
    assertThat(
            Driver.script(box)
                .fails(ErrorCode.GIT_FAILED, "amend_commit", "paths", List.of("notes.txt")))
        .hasMessageContaining("lint says no");
    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void amendTakesTheIndexOrOnlyThePathsNamed() {
    driver.ok("amend_commit", "paths", List.of("notes.txt"), "author", "Bob <bob@example.com>");
    assertThat(box.status()).containsExactly("M  README.md", " M src/app.py");
    driver.ok("amend_commit");
    assertThat(box.status()).containsExactly(" M src/app.py");
    assertThat(box.git("log", "-1", "--format=%an %s")).isEqualTo("Bob wip");
    driver.fails(ErrorCode.NOTHING_TO_COMMIT, "amend_commit");
  }

  @Test
  void aRefusingHookLeavesEverythingAsItWas() {
    String before = box.hook("pre-commit", "echo lint says no; exit 1").state();
    for (Failure failure :
        List.of(
            driver.fails(ErrorCode.GIT_FAILED, "amend_commit", "paths", List.of("notes.txt")),
            driver.fails(
                ErrorCode.GIT_FAILED, "squash_commits", "count", 2, "message", "Add login"),
            driver.fails(
                ErrorCode.GIT_FAILED, "reword_commit", "ref", "HEAD~1", "message", "Test login"))) {
      assertThat(failure).hasMessageContaining("lint says no");
    }
    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void aFailedSignatureIsNeverRetriedUnsigned() {
    box.sh("git config commit.gpgsign true; git config gpg.program false");
    String before = box.state();
    driver.fails(ErrorCode.GIT_FAILED, "revert_commit", "ref", "HEAD");
    driver.fails(ErrorCode.GIT_FAILED, "cherry_pick", "ref", "origin/main");
    driver.fails(ErrorCode.GIT_FAILED, "rebase_branch", "onto", "origin/main");
    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void dropRevertAndCherryPickCarryTheEdits() {
    driver.fails(ErrorCode.APPROVAL_REQUIRED, "drop_commit", "ref", "HEAD~1");
    assertThat(driver.lastPreview().losses())
        .singleElement()
        .asString()
        .contains("Add login tests");
    Driver.script(box).ok("drop_commit", "ref", "HEAD~1");
    driver.ok("revert_commit", "ref", "HEAD");
    driver.ok("cherry_pick", "ref", "origin/main");
    assertThat(subjects()).isEqualTo("Add changelog|Revert \"wip\"|wip|Add login form");
    assertThat(box.status()).isEqualTo(EDITS);
    driver.fails(ErrorCode.NOTHING_TO_COMMIT, "cherry_pick", "ref", "origin/main");
  }

  @Test
  void rewritingPushedCommitsIsDestructive() {
    box.git("push", "-q", "origin", "HEAD~1:refs/heads/shared");
    driver.ok("amend_commit", "message", "Add a logout stub");
    driver.fails(ErrorCode.APPROVAL_REQUIRED, "squash_commits", "count", 2, "message", "Add login");
    assertThat(driver.lastPreview().losses())
        .singleElement()
        .asString()
        .contains("pushed", "Add login tests");
    driver.fails(ErrorCode.APPROVAL_REQUIRED, "rebase_branch", "onto", "origin/main");
    driver.fails(
        ErrorCode.APPROVAL_REQUIRED,
        "rollback_to_commit",
        "hash",
        "main",
        "allow_uncommitted",
        true);
  }

  @Test
  void rebaseSettingsDoNoMoreThanWasShown() {
    box.sh(
        """
        for key in autoSquash updateRefs autoStash; do git config rebase.$key true; done
        git commit -qm 'fixup! Add login tests'
        """);

    driver.ok("reword_commit", "ref", "HEAD~3", "message", "Add the form");
    assertThat(subjects()).isEqualTo("fixup! Add login tests|wip|Add login tests|Add the form");
  }

  @Test
  void noOtherBranchMovesIfTheSettingsSaySo() {
    box.sh("git config rebase.updateRefs false; git branch marker HEAD~1");
    String marker = box.git("rev-parse", "marker");
    assertThat(driver.call("reword_commit", "ref", "HEAD~2", "message", "Add the form").warnings())
        .singleElement()
        .asString()
        .contains("marker");
    assertThat(box.git("rev-parse", "marker")).isEqualTo(marker);
  }

  @Test
  void theFirstCommitCanBeRewordedAndSquashedIntoButNotDropped() {
    Driver forced = Driver.script(box);
    forced.ok("reword_commit", "ref", "HEAD~6", "message", "Start the demo");
    assertThat(box.git("log", "-1", "--format=%s", "HEAD~6")).isEqualTo("Start the demo");
    forced.fails(ErrorCode.NOT_ALLOWED, "drop_commit", "ref", "HEAD~6");
    forced.ok("squash_commits", "count", 7, "message", "Write the demo");
    assertThat(box.git("log", "--format=%s")).isEqualTo("Write the demo");
    assertThat(box.status()).isEqualTo(EDITS);
  }

  @Test
  void aMergeCommitIsNeverRebuiltUnasked() {
    driver.ok("merge_branch", "target", "old-experiment", "allow_uncommitted", true);
    driver.fails(ErrorCode.NOT_ALLOWED, "squash_commits", "count", 2, "message", "Add a cache");
    driver.fails(ErrorCode.NOT_ALLOWED, "reword_commit", "ref", "HEAD~1", "message", "Add logout");
    driver.fails(ErrorCode.APPROVAL_REQUIRED, "rebase_branch", "onto", "origin/main");
    driver.ok("revert_commit", "ref", "HEAD");
    assertThat(box.exists("src/cache.py")).isFalse();
  }

  @Test
  void aSoftRollbackKeepsEverythingButProgramsMustAllowEdits() {
    driver.fails(ErrorCode.DIRTY_WORKTREE, "rollback_to_commit", "hash", "HEAD~1");
    Driver.person(box).level(Consent.Level.WRITES).ok("rollback_to_commit", "hash", "HEAD~1");
    assertThat(box.status())
        .containsExactly("M  README.md", " M src/app.py", "M  src/login.py", "?? notes.txt");
  }

  @Test
  void aHardResetNamesTheFilesLinesAndCommitsThatGo() {
    box.sh(
        "git update-index --assume-unchanged config.ini; echo mine >config.ini; echo mine >legacy.py");
    driver.fails(ErrorCode.APPROVAL_REQUIRED, "rollback_to_commit", "hash", "v1.0.0", "hard", true);
    assertThat(String.join("\n", driver.lastPreview().losses()))
        .contains("README.md (+4", "src/app.py", "config.ini", "legacy.py", "wip", "Fix typo")
        .doesNotContain("notes.txt");
    Driver.script(box).ok("force_reset", "hash", "main");
    assertThat(subjects()).isEmpty();
    assertThat(box.status()).containsExactly("?? legacy.py", "?? notes.txt");
  }

  @Test
  void aLinkedWorktreeWithADetachedHeadWorks() {
    box.git("worktree", "add", "-q", "--detach", "../linked");
    Sandbox linked = box.at("../linked").write("config.ini", "mine\n");
    Driver there = Driver.script(linked);
    there.ok("rebase_branch", "onto", "origin/main");
    there.ok("reword_commit", "ref", "HEAD~1", "message", "Test the login");
    there.fails(ErrorCode.NOT_FOUND, "pull");
    assertThat(linked.status()).containsExactly(" M config.ini");
    assertThat(linked.exists("CHANGELOG.md")).isTrue();
    assertThat(subjects()).isEqualTo("wip|Add login tests|Add login form");
  }

  @Test
  void withNoCommitYetEveryToolSaysSo() {
    Driver empty = Driver.script(Sandbox.empty(directory.resolve("empty")));
    for (Failure failure :
        List.of(
            empty.fails(ErrorCode.NOT_FOUND, "amend_commit", "message", "Add login"),
            empty.fails(ErrorCode.NOT_FOUND, "squash_commits", "count", 2),
            empty.fails(
                ErrorCode.NOT_FOUND, "reword_commit", "ref", "HEAD", "message", "Add login"),
            empty.fails(ErrorCode.NOT_FOUND, "drop_commit", "ref", "HEAD"),
            empty.fails(ErrorCode.NOT_FOUND, "revert_commit", "ref", "HEAD"),
            empty.fails(ErrorCode.NOT_FOUND, "rebase_branch", "onto", "main"),
            empty.fails(ErrorCode.NOT_FOUND, "force_reset", "hash", "HEAD"),
            empty.fails(ErrorCode.NOT_FOUND, "rollback_to_commit", "hash", "HEAD~1"))) {
      assertThat(failure).hasMessageContaining("no commit yet");
    }
  }
}
