package gitagent.tools.history;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.contract.Risk;
import gitagent.error.ErrorCode;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PickAndSquashTest {
  private static final String CLASH =
      """
      git worktree add -q -b clash ../clash main; cd ../clash
      echo 1 >one; git add one; git commit -qm One
      mkdir tests; echo theirs >tests/test_login.py; git add tests; git commit -qm Two
      echo 3 >three; git add three; git commit -qm Three
      """;

  private final Sandbox box;
  private final Driver agent;

  PickAndSquashTest(@TempDir Path directory) {
    box = Sandbox.fixture(directory);
    box.sh(CLASH);
    agent = Driver.person(box);
  }

  @Test
  void aRangeIsCopiedOldestFirstPastAConflictAndUndoneInOneStep() {
    String before = box.state();
    List<String> work = box.status();
    agent.fails(ErrorCode.NOT_FOUND, "cherry_pick", "ref", "clash..main");
    agent.fails(ErrorCode.CONFLICTS, "cherry_pick", "ref", "main..clash");
    assertThat(Driver.person(box).dryRun().call("abort_operation").risk()).isEqualTo(Risk.WRITE);
    agent.ok("resolve_conflict", "path", "tests/test_login.py", "side", "theirs");
    agent.ok("continue_operation");

    assertThat(box.git("log", "-4", "--format=%s")).isEqualTo("Three\nTwo\nOne\nwip");
    assertThat(box.status()).isEqualTo(work);
    agent.ok("undo");
    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void aSquashThatConflictsCanBeAbortedOrEndsAsOneOrdinaryCommit() {
    String before = box.state();
    String head = box.git("rev-parse", "HEAD");
    List<String> work = box.status();
    Object[] squash = {"target", "clash", "mode", "squash", "message", "#3 Count to three"};
    agent.fails(ErrorCode.CONFLICTS, "merge_branch", squash);
    agent.ok("abort_operation");
    assertThat(box.state()).isEqualTo(before);

    agent.fails(ErrorCode.CONFLICTS, "merge_branch", squash);
    box.sh("echo both >tests/test_login.py; git add tests");
    agent.ok("continue_operation");
    assertThat(box.git("log", "-1", "--format=%P %B")).isEqualTo(head + " #3 Count to three");
    assertThat(box.status()).isEqualTo(work);
  }

  @Test
  void theModeOutranksTheConfig() {
    box.git("config", "merge.ff", "false");
    agent.fails(ErrorCode.NOT_ALLOWED, "merge_branch", "target", "origin/main", "mode", "ff-only");
    agent.ok("merge_branch", "target", "origin/main", "mode", "squash");
    assertThat(box.git("log", "-1", "--format=%p %s")).matches("\\w+ Add changelog");

    box.sh("git config merge.ff only; git branch ahead $(git commit-tree -p @ -m Next @^{tree})");
    agent.ok("merge_branch", "target", "ahead", "mode", "no-ff");
    assertThat(box.git("log", "-1", "--format=%p")).matches("\\w+ \\w+");
  }
}
