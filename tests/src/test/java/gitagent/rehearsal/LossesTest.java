package gitagent.rehearsal;

import static gitagent.rehearsal.Expectations.dryRun;
import static gitagent.rehearsal.Expectations.namedAndSaved;
import static gitagent.rehearsal.Expectations.refused;
import static gitagent.rehearsal.RandomCall.git;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import gitagent.contract.Preview;
import gitagent.contract.Risk;
import gitagent.guard.Consent;
import gitagent.llm.ToolCall;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever a step would drop is named and saved, and nothing else is called a loss. */
class LossesTest {
  @TempDir Path dir;

  @Test
  void anIgnoredFileThatADirectoryRenameLeadsOntoIsNamed() {
    Sandbox box = Sandbox.empty(dir).commit("d/kept", "kept\n", "Add d");
    box.sh(
        """
        git config merge.directoryRenames true
        git switch -qc topic; echo new > d/n; git add d; git commit -qm 'Add n'; git switch -q main
        echo stashed > d/n; git add d; git stash -q
        git mv d e; git commit -qm 'Rename d'
        mkdir .git/info; echo e/n > .git/info/exclude; echo private > e/n
        """);
    namedAndSaved(box, "e/n", ToolCall.of("stash_pop"));
    namedAndSaved(box, "e/n", git("stash", "apply"));
    namedAndSaved(box, "e/n", ToolCall.of("cherry_pick", "ref", "topic"));
    namedAndSaved(box, "e/n", git("merge", "topic"));
  }

  @Test
  void anIgnoredFileWhoseNameIsNotUtf8IsNamed() {
    Sandbox box = withIgnoredFileInTheWay("$(printf 'caf\\351.log')", "$(printf 'caf\\351.log')");
    namedAndSaved(box, "caf", ToolCall.of("switch_branch", "name", "topic"));
    namedAndSaved(box, "caf", git("checkout", "topic"));
    namedAndSaved(box, "caf", ToolCall.of("merge_branch", "target", "topic"));
    namedAndSaved(box, "caf", git("restore", "--source", "topic", "--", "."));
  }

  @Test
  void anIgnoredFileThatDiffersOnlyInCaseIsNamedOnADiskThatFoldsCase() throws IOException {
    Files.createFile(dir.resolve("probe"));
    assumeTrue(Files.exists(dir.resolve("PROBE")), "this disk tells upper from lower case");
    Sandbox box = withIgnoredFileInTheWay("Run.log", "run.log");
    namedAndSaved(box, "un.log", ToolCall.of("switch_branch", "name", "topic"));
    namedAndSaved(box, "un.log", git("merge", "topic"));
  }

  @Test
  void anIgnoredFileInTheWayOfALaterStepIsNamedBeforeTheFirst() {
    Sandbox box = withIgnoredFileInTheWay("out.log/inner", "out.log");
    box.git("config", "agent.rehearsalFiles", "0");
    namedAndSaved(
        box, "out.log", ToolCall.of("create_branch", "name", "next"), git("merge", "topic"));
  }

  @Test
  void aStagedVersionIsNamedWhenAResetGoesToTheCommitThatTheFileMatches() {
    Sandbox box = Sandbox.empty(dir).commit("a", "one\n", "One").commit("a", "two\n", "Two");
    box.sh("git branch kept; echo staged > a; git add a; echo one > a");
    namedAndSaved(box, "the staged version of a", git("reset", "HEAD~1"));
  }

  private Sandbox withIgnoredFileInTheWay(String tracked, String ignored) {
    Sandbox box = Sandbox.empty(dir).commit(".gitignore", "*.log\n", "Ignore logs");
    box.sh(
        """
        git switch -qc topic; mkdir -p "$(dirname "%1$s")"; echo theirs > "%1$s"
        git add -Af; git commit -qm 'Add a log'; git switch -q main; echo private > "%2$s"
        """
            .formatted(tracked, ignored));
    return box;
  }

  @Test
  void aStagedVersionThatANewerEditReplacesIsNoLoss() {
    Sandbox box = withStagedVersionOverwritten();
    for (ToolCall call :
        List.of(
            ToolCall.of("stage_files", "paths", List.of("a.txt")),
            git("add", "a.txt"),
            ToolCall.of("commit_changes", "message", "Change the letter", "all", true),
            git("commit", "-a", "-m", "Change the letter"),
            ToolCall.of("amend_commit", "paths", List.of("a.txt")))) {
      assertThat(dryRun(box, call).risk()).as(call.toString()).isEqualTo(Risk.WRITE);
    }
    Driver agent = Driver.script(box).level(Consent.Level.WRITES);
    agent.ok("stage_files", "paths", List.of("a.txt"));
    agent.ok("undo");
    assertThat(box.git("show", ":a.txt")).isEqualTo("staged");
  }

  @Test
  void aStagedVersionThatNothingReplacesIsALoss() {
    Sandbox box = withStagedVersionOverwritten();
    namedAndSaved(box, "a.txt", ToolCall.of("unstage_files", "paths", List.of("a.txt")));
    namedAndSaved(box, "a.txt", git("reset"));
  }

  @Test
  void aStagedVersionWhoseFileIsGoneIsALoss() {
    Sandbox box = withStagedVersionOverwritten();
    box.sh("rm a.txt");
    namedAndSaved(box, "the staged version of a.txt", git("rm", "--cached", "a.txt"));
    namedAndSaved(box, "the staged version of a.txt", git("add", "-u"));
  }

  private Sandbox withStagedVersionOverwritten() {
    Sandbox box = Sandbox.empty(dir).commit("a.txt", "first\n", "Add a");
    box.sh("echo staged > a.txt; git add a.txt; echo newer > a.txt");
    return box;
  }

  @Test
  void changingOnlyTheIndexDropsNoEdit() {
    Sandbox box = Sandbox.fixture(dir);
    box.sh("git diff src/app.py > app.patch; git diff --cached README.md > readme.patch");
    for (ToolCall call :
        List.of(
            git("apply", "--cached", "app.patch"),
            git("apply", "--reverse", "--cached", "readme.patch"),
            git("read-tree", "HEAD"),
            git("rm", "--cached", "src/app.py"))) {
      assertThat(dryRun(box, call).losses()).as(call.toString()).isEmpty();
    }
  }

  @Test
  void takingOneSideNamesTheLinesThatHadMergedCleanly() {
    Sandbox box = Sandbox.empty(dir);
    box.sh(
        """
        { echo title; seq 100 110; } > a.txt; echo base > b.txt; git add .; git commit -qm Start
        git switch -qc topic
        { echo theirs; seq 100 150; } > a.txt; echo theirs > b.txt; git commit -qam Theirs
        git switch -q main
        { echo ours; seq 100 110; } > a.txt; echo ours > b.txt; git commit -qam Ours
        git merge topic || true
        """);
    ToolCall onlyAConflict = ToolCall.of("resolve_conflict", "path", "b.txt", "side", "ours");
    assertThat(dryRun(box, onlyAConflict).risk()).isEqualTo(Risk.WRITE);
    namedAndSaved(box, "a.txt", ToolCall.of("resolve_conflict", "path", "a.txt", "side", "ours"));
    namedAndSaved(box, "a.txt", git("checkout", "--ours", "--", "a.txt"));
  }

  @Test
  void whatAnEarlierStepMadeOrMovedIsNamedWhenALaterOneDropsIt() {
    Sandbox box = Sandbox.fixture(dir);
    namedAndSaved(box, "stash@{0}", ToolCall.of("stash_push"), git("stash", "drop"));
    namedAndSaved(
        box,
        box.git("log", "-1", "--format=%h %s"),
        git("switch", "-c", "other", "main"),
        git("branch", "-D", "feature/login"));
  }

  @Test
  void workStagedBeforeAStashConflictedIsNamed() {
    Sandbox box = Sandbox.empty(dir);
    box.sh(
        """
        for f in a b c; do echo base > $f.txt; done; git add .; git commit -qm Start
        echo stashed | tee a.txt > c.txt; git stash -q
        echo mine | tee a.txt > b.txt; git add .; git stash apply || true
        """);
    assertThat(dryRun(box, git("reset", "--hard")).losses())
        .noneMatch(words -> words.contains("c.txt"));
    namedAndSaved(box, "a.txt", git("reset", "--hard"));
    namedAndSaved(box, "b.txt", git("reset", "--hard"));
  }

  @Test
  void anEditLivesOnOnlyWithItsDeletions() {
    TextVersion base = TextVersion.of(List.of("a", "b"));
    TextVersion edited = TextVersion.of(List.of("a", "c"));
    assertThat(edited.livesOnIn(TextVersion.of(List.of("a", "b", "c")), base)).isFalse();
    assertThat(edited.livesOnIn(TextVersion.of(List.of("z", "a", "c")), base)).isTrue();
  }

  @Test
  void resolvingARebaseConflictInFavourOfTheBaseDropsNoCommit() {
    Sandbox box = Sandbox.empty(dir).commit("a.txt", "base\n", "Start");
    box.sh(
        """
        git branch topic; echo main > a.txt; git commit -qam Main
        git switch -q topic; echo topic > a.txt; git commit -qam Topic; git rebase main || true
        """);
    assertThat(dryRun(box, git("rebase", "--skip")).losses())
        .anyMatch(words -> words.contains("Topic"));
    isWrite(box, ToolCall.of("resolve_conflict", "path", "a.txt", "side", "ours"));
    isWrite(box, ToolCall.of("resolve_conflict", "path", "a.txt", "content", "main\n"));
    box.write("a.txt", "main\n");
    isWrite(box, ToolCall.of("stage_files", "paths", List.of("a.txt")));
    box.git("add", "a.txt");
    isWrite(box, ToolCall.of("continue_operation"));
  }

  @Test
  void anEditThatAMergeCarriesOrAlreadyHasIsNoLoss() {
    Sandbox box = Sandbox.empty(dir);
    box.sh(
        """
        seq 20 > a.txt; git add .; git commit -qm Start; git switch -qc topic
        { echo top; seq 2 19; echo end; } > a.txt; git commit -qam Ends; git switch -q main
        { seq 8; echo 10; echo 9; seq 11 20; } > a.txt
        """);
    ToolCall merge = ToolCall.of("merge_branch", "target", "topic", "allow_uncommitted", true);
    isWrite(box, merge);
    namedAndSaved(box, "a.txt", git("reset", "--hard", "topic"));
    box.sh("{ echo top; seq 2 20; } > a.txt");
    isWrite(box, merge);
  }

  @Test
  void aFixupIsLostOnlyIfItIsSkipped() {
    Sandbox box = Sandbox.empty(dir);
    box.sh(
        """
        seq 20 > a.txt; git add .; git commit -qm Start; git branch topic
        { echo top; seq 2 20; } > a.txt; git commit -qam Main; git switch -q topic
        save() { { seq 20; echo $1; } > a.txt; git commit -qam "$2"; }
        save v1 one; save v2 'fixup! one'; save v2b 'fixup! one'; save v3 two
        """);
    isWrite(box, git("rebase", "-i", "--autosquash", "main"));
    box.sh(
        """
        { seq 20; echo v4; } > a.txt; git commit -qam 'fixup! one'
        GIT_SEQUENCE_EDITOR=true git rebase -i --autosquash main || true
        """);
    assertThat(dryRun(box, git("rebase", "--skip")).losses())
        .anyMatch(words -> words.contains("fixup! one"));
    box.sh("{ echo top; seq 2 20; echo by hand; } > a.txt; git add a.txt");
    assertThat(dryRun(box, git("rebase", "--skip")).losses())
        .anyMatch(words -> words.contains("fixup! one"));
    isWrite(box, ToolCall.of("continue_operation"));
  }

  @Test
  void aResetThatKeepsTheFilesLosesACommitWhoseFileIsGone() {
    Sandbox box =
        Sandbox.empty(dir).commit("a.txt", "a\n", "Start").commit("p", "precious\n", "Add p");
    box.sh("echo more >> p");
    isWrite(box, git("reset", "HEAD~1"));
    box.sh("rm p");
    isWrite(box, git("reset", "--soft", "HEAD~1"));
    namedAndSaved(box, "Add p", git("reset", "HEAD~1"));
  }

  @Test
  void aCommitAndItsRevertAreLostThoughNoFileChanges() {
    Sandbox box =
        Sandbox.empty(dir).commit("a.txt", "a\n", "Start").commit("p", "precious\n", "Add p");
    box.git("revert", "--no-edit", "HEAD");
    namedAndSaved(box, "Add p", git("reset", "--merge", "HEAD~2"));
    namedAndSaved(box, "Add p", git("reset", "--soft", "HEAD~2"));
  }

  private static void isWrite(Sandbox box, ToolCall call) {
    Preview preview = dryRun(box, call);
    assertThat(preview.losses()).as(call.toString()).isEmpty();
    assertThat(preview.risk()).as(call.toString()).isEqualTo(Risk.WRITE);
  }

  @Test
  void aFileTooLargeToSaveIsNeverDropped() {
    Sandbox box = Sandbox.fixture(dir);
    box.git("config", "agent.snapshotFileLimit", "1k");
    box.write("big.bin", "x".repeat(5000)).write("config.ini", "y".repeat(5000));
    assertThat(refused(box, ToolCall.of("clean_untracked"))).hasMessageContaining("big.bin");
    assertThat(refused(box, git("clean", "-f"))).hasMessageContaining("big.bin");
    assertThat(refused(box, ToolCall.of("discard_changes", "path", "config.ini")))
        .hasMessageContaining("config.ini");
    assertThat(refused(box, git("reset", "--hard"))).hasMessageContaining("config.ini");
    namedAndSaved(box, "src/app.py", ToolCall.of("discard_changes", "path", "src/app.py"));
  }
}
