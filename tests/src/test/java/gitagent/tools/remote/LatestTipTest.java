package gitagent.tools.remote;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.contract.Result;
import gitagent.error.ErrorCode;
import gitagent.git.RepoPath;
import gitagent.llm.ToolCall;
import gitagent.loop.RequestReport;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A change that names a remote-tracking branch means what the remote has now. */
class LatestTipTest {
  private Sandbox box;
  private Driver driver;
  private String stale;
  private String latest;

  @BeforeEach
  void aColleaguePushes(@TempDir Path temp) {
    box = Sandbox.fixture(temp);
    driver = Driver.script(box);
    stale = box.git("rev-parse", "origin/main");
    box.sh(
        """
        git reset -q --hard; git clone -q ../origin.git ../other; cd ../other
        echo news >news.txt; git add .; git commit -qm 'Add the news'; git push -q
        """);
    latest = box.at("../other").git("rev-parse", "HEAD");
  }

  private static ToolCall git(String line) {
    return ToolCall.of("run_git", "args", List.of(line.split(" ", -1)));
  }

  @Test
  void aRebaseFetchesFirstAndItsDryRunKnowsTheNewCommitButMovesNoRef() {
    Result dry = Driver.script(box).dryRun().call("rebase_branch", "onto", "origin/main");

    assertThat(dry.preview().steps().get(0).words()).startsWith("Fetch origin/main");
    assertThat(dry.preview().items().get(0).plan().touched()).contains(RepoPath.of("news.txt"));
    assertThat(box.git("rev-parse", "origin/main")).isEqualTo(stale);

    driver.ok("rebase_branch", "onto", "origin/main");
    assertThat(box.git("rev-parse", "HEAD~3", "origin/main")).isEqualTo(latest + "\n" + latest);
  }

  static List<ToolCall> changes() {
    return List.of(
        ToolCall.of("merge_branch", "target", "origin/main"),
        ToolCall.of("merge_branch", "target", "origin/main", "mode", "squash"),
        ToolCall.of("force_reset", "hash", "main@{upstream}"),
        ToolCall.of("cherry_pick", "ref", "origin/main"),
        ToolCall.of("cherry_pick", "ref", "main..origin/main"),
        ToolCall.of("create_branch", "name", "topic", "start", "origin/main"),
        ToolCall.of("switch_branch", "name", "origin/main"),
        ToolCall.of("restore_file", "path", "news.txt", "ref", "origin/main"),
        git("merge origin/main"),
        git("rebase origin/main"),
        git("reset --hard origin/main"),
        git("cherry-pick origin/main"),
        git("checkout -b topic origin/main"));
  }

  @Tag("slow")
  @ParameterizedTest
  @MethodSource("changes")
  void everyOtherChangeBringsTheNewFileTooAndCanBeUndone(ToolCall call) {
    String head = box.git("rev-parse", "HEAD");

    RequestReport ending = driver.plan(call);

    assertThat(ending.error()).isNull();
    assertThat(ending.results().get(0).warnings()).isEmpty();
    assertThat(box.read("news.txt")).isEqualTo("news\n");
    driver.ok("undo");
    assertThat(box.git("rev-parse", "HEAD")).isEqualTo(head);
  }

  @Test
  void aResetThatKeepsTheFilesAndARelativeNameStayWithWhatThePersonSaw() {
    driver.ok("rollback_to_commit", "hash", "origin/main");
    driver.ok("create_tag", "name", "seen", "ref", "origin/main~0");

    assertThat(box.git("rev-parse", "HEAD", "seen", "origin/main").lines()).containsOnly(stale);
  }

  @Test
  void aRemoteThatIsOutOfReachOrHasDroppedTheBranchIsAWarning() {
    box.git("-C", "../origin.git", "branch", "-qD", "fix/typo");
    assertThat(driver.call("merge_branch", "target", "origin/fix/typo").warnings())
        .singleElement()
        .asString()
        .contains("no longer has");

    box.git("remote", "set-url", "origin", "../gone.git");
    assertThat(driver.call("merge_branch", "target", "origin/main").warnings())
        .containsExactly(
            "Could not reach origin, so this uses origin/main as it was last fetched.");
    assertThat(box.git("rev-parse", "HEAD^2")).isEqualTo(stale);
  }

  @Test
  void aPushBetweenThePreviewAndTheFetchChangesNothingUnseen() {
    // The hook stands in for a late push: the fetch leaves the branch at another commit.
    box.hook(
        "reference-transaction",
        "test \"$1\" = committed && grep -q origin/main && ! test -e .git/moved || exit 0\n"
            + "touch .git/moved; git update-ref refs/remotes/origin/main old-experiment");
    String head = box.git("rev-parse", "HEAD");

    driver.fails(ErrorCode.CHANGED_SINCE, "merge_branch", "target", "origin/main");

    assertThat(box.git("rev-parse", "HEAD")).isEqualTo(head);
  }
}
