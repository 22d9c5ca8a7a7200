package gitagent.tools.raw;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.contract.Risk;
import gitagent.error.ErrorCode;
import gitagent.guard.Consent;
import gitagent.journal.expiry.Expiry;
import gitagent.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorktreesTest {
  private final Sandbox box;
  private final RawGit git;

  WorktreesTest(@TempDir Path directory) {
    box = Sandbox.fixture(directory);
    git = new RawGit(box);
  }

  private String other() {
    return box.at("../other").state();
  }

  @Test
  void aRemovalNamesWhatIsLostAndUndoBringsItBackAfterAPrune() throws IOException {
    box.sh(
        """
        git worktree add -q --detach ../other main; cd ../other
        echo 1 >lone; git add lone; git commit -qm 'On no branch'
        echo staged >>README.md; git add README.md; printf 'edited\\r\\n' >>README.md
        echo new >intended; git add -N intended; rm src/app.py; ln -s nowhere link; mkdir empty
        git update-index --assume-unchanged config.ini; echo hidden >>config.ini
        mkdir __pycache__; echo only-here >__pycache__/a.pyc; chmod 600 __pycache__/a.pyc
        """);
    git.ok(Risk.WRITE, "branch older");
    String before = other();

    git.fails(Consent.Level.WRITES, ErrorCode.APPROVAL_REQUIRED, "worktree remove other");
    git.ok(Risk.DESTRUCTIVE, "worktree remove ../other");
    assertThat(git.losses())
        .contains(
            "README.md", "config.ini", "link", "ignored file __pycache__/a.pyc", "On no branch");
    assertThat(box.exists("../other")).isFalse();
    assertThat(git.driver().ok("find_lost_work", "search", "only-here").toString())
        .contains("the worktree");

    box.git("gc", "-q", "--prune=now");
    // A sweep that removes an older snapshot must keep all that this one rests on.
    new Expiry(box.repo(), Instant.now().plus(Duration.ofDays(400))).sweepIfDue(false);
    git.driver().ok("undo");
    assertThat(other()).isEqualTo(before);
    git.driver().ok("redo");
    assertThat(box.git("worktree", "list")).hasLineCount(1);
  }

  @Test
  void undoRemovesAnAddedWorktreeAndItsBranchButNotWorkDoneInIt() {
    String before = box.state();
    git.fails(Consent.Level.LOCAL_WRITES, ErrorCode.APPROVAL_REQUIRED, "worktree add trees/topic");
    git.ok(Risk.WRITE, "worktree add trees/topic");
    box.write("trees/topic/mine", "work");
    git.driver().level(Consent.Level.WRITES).fails(ErrorCode.CHANGED_SINCE, "undo");

    box.sh("rm trees/topic/mine");
    git.driver().ok("undo");
    assertThat(box.state()).isEqualTo(before);
    git.driver().ok("redo");
    assertThat(box.at("trees/topic").branch()).isEqualTo("topic");
    assertThat(box.at("trees/topic").status()).isEmpty();
  }

  @Test
  void aWorktreeComesBackOverNothingAndDetachedIfItsBranchHasMoved() {
    box.sh("git worktree add -q ../other main; git init -q ../other/inner");
    git.fails(Consent.Level.EVERYTHING, ErrorCode.NOT_ALLOWED, "worktree remove ../other");
    box.sh("rm -rf ../other/inner");
    git.ok(Risk.WRITE, "worktree remove main");
    String commit = box.git("rev-parse", "main");

    box.sh("git branch -qf main origin/main; mkdir ../other; echo mine >../other/README.md");
    git.driver().fails(ErrorCode.CHANGED_SINCE, "undo");
    box.sh("rm ../other/README.md");
    assertThat(git.driver().call("undo").warnings().toString()).contains("on no branch");
    assertThat(box.at("../other").git("rev-parse", "HEAD")).isEqualTo(commit);
    assertThat(box.at("../other").status()).isEmpty();
  }
}
