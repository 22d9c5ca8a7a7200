package gitagent.rehearsal;

import static gitagent.rehearsal.Expectations.dryRun;
import static gitagent.rehearsal.RandomCall.git;
import static org.assertj.core.api.Assertions.assertThat;

import gitagent.contract.Preview;
import gitagent.llm.ToolCall;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A rehearsal reaches nothing real, and leaves nothing behind. */
class IsolationTest {
  private static final ToolCall[] PLAN = {
    ToolCall.of("commit_changes", "message", "Describe the login"),
    ToolCall.of("stash_push"),
    git("rebase", "origin/main"),
    ToolCall.of("switch_branch", "name", "main"),
    ToolCall.of("merge_branch", "target", "old-experiment"),
    ToolCall.of("create_tag", "name", "v2", "message", "Release 2")
  };
  private static final String REQUEST = "stash, switch to main, merge old-experiment";

  private Sandbox box;

  /** A program that notes each of its runs, and fails. */
  private String spy;

  @BeforeEach
  void setUp(@TempDir Path dir) {
    box = Sandbox.fixture(dir);
    spy = box.base + "/spy";
    box.write(spy, "#!/bin/sh\necho \"$0 $*\" >> " + box.base + "/runs\nexit 1\n")
        .write("../../runs", "");
    box.run("chmod", "+x", spy);
  }

  @Test
  void noHookRuns() {
    box.sh(
        """
        mkdir ../hooks
        for name in pre-commit prepare-commit-msg commit-msg post-commit pre-merge-commit post-merge \\
          pre-rebase post-rewrite post-checkout reference-transaction post-index-change pre-auto-gc
        do ln -s %1$s .git/hooks/$name; ln -s %1$s ../hooks/$name; done
        """
            .formatted(spy));
    rehearsesUnseen(PLAN);
    box.git("config", "core.hooksPath", box.base + "/work/hooks");
    // A read of the real repository may ask its file monitor, as `git status` does.
    box.git("config", "core.fsmonitor", "test \"$PWD\" != " + box.root + " && " + spy);
    // Git 2.54 and later also take hooks from the config.
    box.git("config", "hook.spy.command", spy);
    box.git("config", "hook.spy.event", "pre-commit");
    rehearsesUnseen(PLAN);
  }

  @Test
  void noSignerRunsAndNoShadowContactsARemote() {
    box.sh(
        """
        git config commit.gpgSign true; git config tag.gpgSign true; git config gpg.program %1$s
        git config remote.origin.receivePack %1$s
        """
            .formatted(spy));
    // The real repository asks where origin/main is now, as it does for a pull.
    box.git("config", "remote.origin.uploadPack", "test \"$PWD\" != " + box.root + " && " + spy);
    rehearsesUnseen(PLAN);
  }

  @Test
  void noExecLineOfARebaseRuns() {
    box.git("stash", "-u");
    box.write("../todo", "break\nexec " + spy + "\npick " + box.git("rev-parse", "HEAD") + "\n");
    box.sh("GIT_SEQUENCE_EDITOR='cp ../todo' git rebase -q -i HEAD~1");
    dryRun(box, ToolCall.of("continue_operation"));
    dryRun(box, git("rebase", "--continue"));
    assertThat(box.read("../../runs")).isEmpty();
  }

  @Test
  void nothingInTheRepositoryOrItsOtherWorktreesIsWrittenButTheJournal() {
    box.sh(
        """
        git worktree add -q ../other fix/typo; git branch inner HEAD~1
        git config rerere.enabled true; git config core.splitIndex true; git update-index --split-index
        git config rebase.updateRefs true; git config gc.auto 1; git config maintenance.auto true
        """);
    String everything =
        "find .. -path '*/git-agent/journal*' -o -path '*/git-agent/*lock' -o -type f -exec cksum {} + | sort";
    List<String> before = box.sh(everything).lines().toList();
    rehearsesUnseen(PLAN);
    rehearsesUnseen(
        git("add", "-A"), git("branch", "-m", "renamed"), git("stash"), git("stash", "drop"));
    assertThat(box.sh(everything).lines()).containsExactlyInAnyOrderElementsOf(before);
  }

  @Test
  void theTemporaryDirectoryIsLeftEmpty() {
    TemporaryDirectory temporary = new TemporaryDirectory(box);
    assertThat(box.launch("", "--dry-run", REQUEST).out()).contains("Merge old-experiment");
    assertThat(temporary.contents()).isEmpty();
  }

  @Test
  void theTemporaryDirectoryIsLeftEmptyAfterAKill() throws Exception {
    TemporaryDirectory temporary = new TemporaryDirectory(box);
    box.sh(
        """
        git switch -q -c side; echo side >> config.ini; git commit -qm Side config.ini
        git switch -q -; echo ours >> config.ini; git commit -qm Ours config.ini
        echo 'config.ini merge=slow' > .git/info/attributes; touch ../hold
        git config merge.slow.driver "touch $PWD/../waiting; while [ -e $PWD/../hold ]; do sleep 0.1; done"
        """);
    Process process = temporary.start("--dry-run", "stash, then merge side");
    try {
      while (process.isAlive() && !box.exists("../waiting")) {
        Thread.sleep(10);
      }
      assertThat(temporary.shadows()).as("the shadow, during the merge").isNotEmpty();
      process.destroyForcibly().waitFor();
      assertThat(temporary.shadowsOnceSettled()).isEmpty();
      assertThat(temporary.contents()).isEmpty();
    } finally {
      process.destroyForcibly();
      box.sh("rm ../hold");
    }
  }

  private void rehearsesUnseen(ToolCall... calls) {
    Preview preview = dryRun(box, calls);
    assertThat(box.read("../../runs")).isEmpty();
    assertThat(Prediction.effects(preview))
        .as("rehearsed steps")
        .hasSizeGreaterThanOrEqualTo(calls.length);
  }
}
