package gitagent.parking;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.error.ErrorCode;
import gitagent.git.Operation;
import gitagent.guard.Consent;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CarryTest {
  private static final String LINES = "1\n2\n3\n4\n5\n6\n7\n8\n9\n";

  @TempDir Path directory;

  /** A branch and main that have each gone their own way; main has run this script. */
  private Sandbox diverged(String onMain, String... initOptions) {
    Sandbox box = Sandbox.empty(directory, initOptions).write("text", LINES);
    box.sh(
        """
        mkdir dir gone; for f in three crlf mode deleted cached swap hidden dir/a gone/a; do echo $f >$f; done
        git add .; git commit -qm first; git branch topic
        %s
        git add -A; git commit -qm 'on main'
        git switch -q topic; echo own >own; git add own; git commit -qm 'on topic'
        """
            .formatted(onMain));
    return box;
  }

  private static void editInEveryWay(Sandbox box) {
    box.sh(
        """
        git config core.autocrlf input
        echo staged >three; git add three; echo unstaged >three; chmod 640 three
        printf 'a\\r\\nb\\r\\n' >crlf
        chmod +x mode; rm deleted; git rm -q --cached cached; rm -r gone
        echo later >intended; git add -N intended
        echo x >vanished; git add -N vanished; rm vanished
        ln -s nowhere link; git add link
        rm swap; mkdir swap; echo inside >swap/file
        rm -r dir; echo file >dir
        echo 新 >'新 文件
        x'; git add 新*
        git update-index --assume-unchanged hidden; echo mine >hidden
        echo notes >untracked
        """);
  }

  /** The state without the lines that name commits, or the file that main adds. */
  private static List<String> work(Sandbox box) {
    return box.state().lines().filter(line -> !line.matches(".*(refs/heads|news).*")).toList();
  }

  @Test
  void everyKindOfEditComesBackByteForByteAndStagedAsItWas() {
    Sandbox box = diverged("echo news >news", "--object-format=sha256");
    editInEveryWay(box);
    List<String> before = work(box);
    Driver.script(box).ok("rebase_branch", "onto", "main");
    assertThat(box.exists("news")).isTrue();
    assertThat(work(box)).isEqualTo(before);
    assertThat(Parked.describe(box.repo())).isEmpty();
  }

  @Test
  void aHookThatRefusesBringsTheWorkStraightBack() {
    Sandbox box = diverged("echo news >news").hook("pre-merge-commit", "echo not today; exit 1");
    editInEveryWay(box);
    String before = box.state();
    assertThat(
            Driver.script(box)
                .fails(
                    ErrorCode.GIT_FAILED,
                    "merge_branch",
                    "target",
                    "main",
                    "allow_uncommitted",
                    true))
        .hasMessageContaining("not today");
    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void editsAreMergedIntoAFileThatWasChangedAndRenamed() {
    Sandbox box = diverged("sed s/1/one/ text >moved; rm text");
    box.write("text", LINES.replace("5", "five")).git("add", "text");
    box.write("text", LINES.replace("5", "five").replace("9", "nine"));
    Driver.script(box).ok("rebase_branch", "onto", "main");
    String staged = LINES.replace("1", "one").replace("5", "five");
    assertThat(box.git("show", ":moved") + "\n").isEqualTo(staged);
    assertThat(box.read("moved")).isEqualTo(staged.replace("9", "nine"));
    assertThat(box.status()).containsExactly("MM moved");
  }

  @Test
  void aMergedFileKeepsItsLineEndings() {
    Sandbox box = diverged("sed s/1/one/ text >new; mv new text");
    box.git("config", "core.autocrlf", "input");
    box.write("text", LINES.replace("9", "nine").replace("\n", "\r\n"));
    Driver.script(box).ok("cherry_pick", "ref", "main");
    assertThat(box.read("text"))
        .isEqualTo(LINES.replace("1", "one").replace("9", "nine").replace("\n", "\r\n"));
  }

  @Test
  void editsThatConflictWithTheResultBecomeAStashBeingPopped() {
    Sandbox box = diverged("echo theirs >text").write("text", "mine\n").write("three", "other\n");
    Driver driver = Driver.script(box);
    driver.fails(ErrorCode.CONFLICTS, "rebase_branch", "onto", "main");
    assertThat(box.repo().operation()).contains(Operation.STASH_POP);
    assertThat(box.read("text")).contains("mine", "theirs");
    driver.level(Consent.Level.WRITES).ok("abort_operation");
    assertThat(box.status()).containsExactly(" M three");
    assertThat(box.git("show", "stash:text")).isEqualTo("mine");
  }

  @Test
  void parkedWorkSurvivesGarbageCollectionAndARebaseFinishedElsewhere() {
    Sandbox box = diverged("echo news >own");
    editInEveryWay(box);
    List<String> before = box.status();
    Driver driver = Driver.script(box);
    driver.fails(ErrorCode.CONFLICTS, "rebase_branch", "onto", "main");
    box.sh(
        """
        echo both >own; git add own; GIT_EDITOR=true git rebase --continue
        git reflog expire --expire=now --all; git gc -q --prune=now
        echo newer >three
        """);
    assertThat(Parked.describe(box.repo()).orElseThrow()).contains("has ended");
    driver.fails(ErrorCode.OPERATION_IN_PROGRESS, "revert_commit", "ref", "HEAD");
    driver.fails(ErrorCode.DIRTY_WORKTREE, "continue_operation");
    assertThat(box.read("three")).isEqualTo("newer\n");
    box.git("checkout", "three");
    driver.ok("continue_operation");
    assertThat(box.status()).isEqualTo(before);
    assertThat(box.git("show", ":three")).isEqualTo("staged");
    assertThat(box.read("crlf")).isEqualTo("a\r\nb\r\n");
  }

  @Test
  void abortingOrUndoingAStoppedRebaseGivesEverythingBack() {
    Sandbox box = diverged("echo news >own");
    editInEveryWay(box);
    String before = box.state();
    Driver driver = Driver.script(box).level(Consent.Level.WRITES);
    for (String way : List.of("undo", "abort_operation")) {
      driver.fails(ErrorCode.CONFLICTS, "rebase_branch", "onto", "main");
      driver.ok(way);
      assertThat(box.state()).as(way).isEqualTo(before);
      assertThat(Parked.describe(box.repo())).isEmpty();
    }
  }

  @Test
  void anEditThatStatusHidesIsMergedToo() {
    Sandbox box = diverged("sed s/1/one/ text >new; mv new text");
    box.git("update-index", "--assume-unchanged", "text");
    Driver.script(box.write("text", LINES.replace("9", "nine")))
        .ok("rebase_branch", "onto", "main");
    assertThat(box.read("text")).contains("one", "nine");
  }

  @Test
  void aLinkKeepsTheClosingSlashOfItsTarget() {
    Sandbox box = diverged("echo news >news");
    box.sh("ln -s somewhere/ pointer && git add pointer");
    Driver.script(box).ok("rebase_branch", "onto", "main");
    assertThat(box.run("readlink", "pointer")).isEqualTo("somewhere/");
  }

  @Test
  void aParkingThatWasCutOffCanBeBroughtBack() throws IOException {
    Sandbox box = diverged("echo news >news");
    editInEveryWay(box);
    String before = box.state();
    WorkParker parker = new WorkParker(box.repo());
    parker.save("rebase", parker.paths());
    box.sh("git reset -q -- three link; rm three");
    Driver.script(box).ok("continue_operation");
    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void ctrlCDuringTheOperationBringsTheWorkBack() throws InterruptedException {
    Sandbox box = diverged("echo news >news").hook("pre-rebase", "touch .git/waiting; sleep 60");
    String before = box.write("three", "mine\n").state();
    Driver driver = Driver.script(box);
    Thread person =
        new Thread(
            () -> {
              while (!box.exists(".git/waiting")) {
                driver.cancellation.pause(Duration.ofMillis(10));
              }
              driver.cancellation.cancel();
            });
    person.setDaemon(true);
    person.start();
    driver.fails(ErrorCode.INTERRUPTED, "rebase_branch", "onto", "main");
    person.join();
    assertThat(box.state()).isEqualTo(before);
  }
}
