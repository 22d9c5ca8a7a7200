package gitagent.journal;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.error.ErrorCode;
import gitagent.git.Operation;
import gitagent.git.QuickStatus;
import gitagent.host.Cancellation;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import gitagent.testing.Shell;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A reftable has no file for a ref, and status, previews, undo and checkpoints work the same. */
@Tag("slow")
class ReftableTest {
  private static final String HISTORY =
      """
      echo base > f; echo base > g; git add .; git commit -qm Base
      git switch -qc topic; echo topic > f; git commit -qam Topic
      git switch -q main; echo first > f; git commit -qam First; echo second > f; git commit -qam Second
      """;

  private Sandbox box;
  private Driver driver;

  @BeforeEach
  void repository(@TempDir Path directory) {
    box = Sandbox.reftable(directory);
    box.sh(HISTORY);
    driver = Driver.script(box);
  }

  private static String state(Sandbox box) {
    return box.state() + box.git("for-each-ref", "--include-root-refs", "--exclude=ORIG_HEAD");
  }

  @ParameterizedTest
  @CsvSource({"cherry-pick, topic", "revert, HEAD~1", "rebase, topic", "merge, topic"})
  void anOperationThatStopsIsShownUndoneAndRedone(String operation, String commit) {
    String before = state(box);

    driver.fails(ErrorCode.CONFLICTS, "run_git", "args", List.of(operation, commit));
    String stopped = state(box);
    assertThat(driver.ok("git_status").path("operation").asText()).isEqualTo(operation);
    assertThat(
            QuickStatus.at(box.root, box.environment(), new Cancellation())
                .operation()
                .map(Operation::id))
        .contains(operation);

    driver.ok("undo");
    assertThat(state(box)).isEqualTo(before);
    driver.ok("redo");
    assertThat(state(box)).isEqualTo(stopped);

    driver.ok("abort_operation");
    assertThat(box.repo().operation()).isEmpty();
    driver.ok("undo");
    assertThat(state(box)).isEqualTo(stopped);
  }

  @Test
  void anAutostashComesBackWithItsMergeAfterPruning() {
    box.sh("echo mine > g; git merge --autostash topic || true");
    driver.ok("abort_operation");
    box.sh("git reflog expire --expire=now --all; git gc -q --prune=now");

    driver.ok("undo");

    assertThat(box.git("show", "MERGE_AUTOSTASH:g")).isEqualTo("mine");
  }

  @Test
  void aCheckpointSeesAChangeOfNothingButThePickedCommit() {
    box.sh("git cherry-pick topic || true; git update-ref -d CHERRY_PICK_HEAD");
    assertThat(Shell.run(box, "", "checkpoint", "before").code()).isZero();
    box.git("update-ref", "CHERRY_PICK_HEAD", "topic");

    assertThat(Shell.run(box, "", "rewind", "before", "--force-destructive").code()).isZero();

    assertThat(box.repo().operation()).isEmpty();
  }

  @Test
  void droppingTheStashByHandEndsAPopThatStopped() {
    box.sh("echo stashed > f; git stash -q; git switch -q topic");
    driver.fails(ErrorCode.CONFLICTS, "stash_pop");
    assertThat(box.repo().operation()).contains(Operation.STASH_POP);

    box.git("stash", "drop");

    assertThat(box.repo().operation()).isEmpty();
  }

  @Test
  void aRemovedWorktreeComesBackWithItsOwnRefs() {
    box.sh("git worktree add -q ../side topic; cd ../side; git cherry-pick main || true");
    Sandbox side = box.at("../side");
    side.git("update-ref", "refs/worktree/mark", "main");

    driver.ok("run_git", "args", List.of("worktree", "remove", "--force", "../side"));
    driver.ok("undo");

    assertThat(side.repo().operation()).contains(Operation.CHERRY_PICK);
    assertThat(side.git("rev-parse", "refs/worktree/mark")).isEqualTo(box.git("rev-parse", "main"));
    assertThat(side.branch()).isEqualTo("topic");
  }

  @Test
  void aNewWorktreeCanBeUndoneAfterGitHasRewrittenItsTables() {
    driver.ok("run_git", "args", List.of("worktree", "add", "../side", "topic"));
    box.at("../side").sh("git reset -q; git pack-refs");

    driver.ok("undo");

    assertThat(box.exists("../side")).isFalse();
  }

  @Test
  void refsThatAVariablePlacesAreNotMovedByARehearsal() {
    box.variables.put("GIT_REFERENCE_BACKEND", "reftable://" + box.root.resolve(".git"));

    Driver.script(box).dryRun().fails(ErrorCode.NOT_ALLOWED, "create_branch", "name", "new");

    assertThat(box.git("branch", "--list", "new")).isEmpty();
  }

  @Test
  void theLockThatAKilledGitLeftOnTheTablesDoesNotStopTheUndo() {
    String before = state(box);
    Rig rig = new Rig(box);
    rig.cutOff("git cherry-pick topic || touch .git/reftable/tables.list.lock");

    rig.driver.ok("undo");

    assertThat(state(box)).isEqualTo(before);
  }

  @Test
  void aPickOfACommitThatHasBeenPrunedStillGivesItsFilesBack() {
    box.sh("git cherry-pick topic || echo resolved > f");
    driver.ok("abort_operation");
    box.sh("git branch -qD topic; git reflog expire --expire=now --all; git gc -q --prune=now");

    driver.ok("undo");

    assertThat(box.read("f")).isEqualTo("resolved\n");
  }

  @Test
  void aBranchThatIsNamedLikeAPickIsNoOperation() {
    box.git("branch", "CHERRY_PICK_HEAD");

    assertThat(box.repo().operation()).isEmpty();
  }

  @Test
  void aSnapshotOutlivesAMigrationOfTheRefs() {
    driver.fails(ErrorCode.CONFLICTS, "run_git", "args", List.of("cherry-pick", "topic"));
    driver.ok("abort_operation");
    box.git("refs", "migrate", "--ref-format=files");

    driver.ok("undo");

    assertThat(box.read(".git/CHERRY_PICK_HEAD").strip()).isEqualTo(box.git("rev-parse", "topic"));
  }
}
