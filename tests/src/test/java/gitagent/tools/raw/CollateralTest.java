package gitagent.tools.raw;

import static gitagent.contract.Risk.DESTRUCTIVE;
import static gitagent.contract.Risk.READ;
import static gitagent.contract.Risk.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import gitagent.error.ErrorCode;
import gitagent.guard.Consent;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What git takes besides the thing that it was asked to change. */
class CollateralTest {
  private Sandbox box;
  private RawGit git;

  @BeforeEach
  void start(@TempDir Path directory) {
    box = Sandbox.empty(directory);
    box.sh("for f in a b c; do echo $f >$f; done; git add .; git commit -qm Start");
    git = new RawGit(box);
  }

  private void stopARebaseOfTwoCommits() {
    box.sh(
        """
        git switch -qc topic; echo topic >a; git commit -qam One
        echo n >n; git add n; git commit -qm Two; git rm -q n; git commit -qm Three
        git switch -q main; echo main >a; git commit -qam Other; git switch -q topic
        echo parked >>c
        """);
    git.driver().fails(ErrorCode.CONFLICTS, "rebase_branch", "onto", "main");
  }

  @Test
  void aHardResetNamesAndSavesADirectoryThatStandsInAFilesPlace() {
    box.sh("rm a; mkdir a; echo mine >a/notes");
    git.undoable(DESTRUCTIVE, "reset --hard");
    git.fails(Consent.Level.WRITES, ErrorCode.APPROVAL_REQUIRED, "checkout -f");
    assertThat(git.losses()).contains("a/notes");
  }

  @Test
  void aFileThatWasOnlyTouchedKeepsItsBytesAndPermissions() {
    box.sh("git config core.autocrlf input; printf 'x\\r\\ny\\n' >a; git commit -qam Mixed");
    box.sh("chmod 600 a; touch -t 202001010000 a; echo edit >>b");
    git.undoable(DESTRUCTIVE, "reset --hard");
    box.sh("touch -t 202101010000 a");
    git.undoable(DESTRUCTIVE, "checkout -- .");
  }

  @Test
  void editsThatStatusHidesNeedTheSecondYes() {
    box.sh("git update-index --assume-unchanged a; echo mine >>a");

    box.write("b", "edit\n");
    git.fails(Consent.Level.WRITES, ErrorCode.APPROVAL_REQUIRED, "stash");
    assertThat(git.losses()).contains("changes to a");
    box.sh("git update-index --skip-worktree c; echo mine >>c");
    git.fails(
        Consent.Level.WRITES,
        ErrorCode.APPROVAL_REQUIRED,
        "checkout --ignore-skip-worktree-bits HEAD -- c");
    assertThat(git.losses()).contains("changes to c");
  }

  @Test
  void noFileReplacesACheckedOutSubmodule() {
    box.sh(
        """
        git init -q m; git -C m commit -q --allow-empty -m Inner; git add m; git commit -qm Sub
        git switch -qc file; mv m ../m; echo file >m; git add m; git commit -qm File
        git switch -q main; rmdir m; mv ../m m
        """);
    git.driver().fails(ErrorCode.NOT_ALLOWED, "merge_branch", "target", "file");
    git.fails(Consent.Level.EVERYTHING, ErrorCode.NOT_ALLOWED, "cherry-pick file");
    assertThat(box.exists("m/.git")).isTrue();
  }

  @Test
  void aFetchThatCountsAsAReadMovesNoTag() {
    box.sh(
        """
        git tag v1; git clone -q --bare . ../o.git; git remote add origin ../o.git; git fetch -q
        git branch -qu origin/main; git config --add remote.origin.fetch '+refs/tags/*:refs/tags/*'
        git tag -f v1 $(git commit-tree -m Mine HEAD^{tree})
        """);
    String before = box.state();
    git.ok(READ, "pull");
    git.fails(Consent.Level.WRITES, ErrorCode.APPROVAL_REQUIRED, "fetch");
    assertThat(box.state()).isEqualTo(before);
    box.git("branch", "second");
    git.ok(WRITE, "push origin --all");
    assertThat(box.git("ls-remote", "origin")).contains("refs/heads/second");
  }

  @Test
  void aRebaseThatDropsAMergeCommitNeedsTheSecondYes() {
    box.sh(
        """
        git switch -qc side; git commit -q --allow-empty -m Side
        git switch -qc topic main; git merge -q --no-ff side -m Joined
        """);
    git.fails(Consent.Level.WRITES, ErrorCode.APPROVAL_REQUIRED, "rebase main");
    assertThat(git.losses()).contains("Joined");
  }

  @Test
  void goingOnWithARebaseNamesIgnoredFilesAndReturnsParkedWork() {
    stopARebaseOfTwoCommits();
    box.write(".git/info/exclude", "n\n").write("n", "mine\n").sh("echo both >a; git add a");
    git.fails(Consent.Level.WRITES, ErrorCode.APPROVAL_REQUIRED, "rebase --continue");
    assertThat(git.losses()).contains("ignored file n");
    git.ok(DESTRUCTIVE, "rebase --skip");
    assertThat(box.read("c")).isEqualTo("c\nparked\n");
    git.driver().ok("undo");
    assertThat(box.read("n")).isEqualTo("mine\n");
  }

  @Test
  void aMergeCanBeAbortedAfterAMergedFileWasEditedOrTouched() {
    box.sh(
        """
        git switch -qc topic; for f in a b c; do echo topic >$f; done; git commit -qam One
        git switch -q main; echo main >a; git commit -qam Other; git merge topic || true
        echo mine >>b; touch -t 202001010000 c
        """);
    git.undoable(DESTRUCTIVE, "merge --abort");
  }

  @Test
  void goingOnSkipsNeitherAPatchThatFailedNorTheCommitAfterOneMadeByHand() {
    box.sh(
        """
        git switch -qc topic; echo topic >a; git commit -qam One; echo topic >b; git commit -qam Two
        git switch -q main; echo main >a; git commit -qam Other
        git format-patch --stdout main..topic | git am || true
        """);
    git.driver().fails(ErrorCode.NOTHING_TO_COMMIT, "continue_operation");
    box.sh("git am --abort; git cherry-pick main..topic || git commit -qam Mended");
    git.driver().ok("continue_operation");
    assertThat(box.git("log", "-2", "--format=%s")).isEqualTo("Two\nMended");
  }

  @Test
  void abortingAForgottenRebaseNamesWhatItsBranchHasGained() {
    stopARebaseOfTwoCommits();
    box.sh("git update-ref refs/heads/topic $(git commit-tree -p topic -m Later topic^{tree})");
    git.fails(Consent.Level.WRITES, ErrorCode.APPROVAL_REQUIRED, "rebase --abort");
    assertThat(git.losses()).contains("Later");
  }
}
