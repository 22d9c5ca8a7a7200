package gitagent.rehearsal;

import static gitagent.rehearsal.RandomCall.git;
import static org.assertj.core.api.Assertions.assertThat;

import gitagent.contract.Preview;
import gitagent.error.ErrorCode;
import gitagent.guard.Approver;
import gitagent.llm.ToolCall;
import gitagent.loop.RequestReport;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A yes covers the content that was shown. When that changes, the person is asked again. */
class PinnedConsentTest {
  private static final ToolCall COMMIT = ToolCall.of("commit_changes", "message", "Trim the name");

  private Sandbox box;

  @BeforeEach
  void setUp(@TempDir Path dir) {
    box = Sandbox.fixture(dir);
  }

  @Test
  void aLineAddedWhileThePlanWaitsIsNotPushed() {
    String edit = "echo late >> src/app.py";
    asksAgainAfter(
        edit,
        ToolCall.of("stage_files", "paths", List.of("src/app.py")),
        COMMIT,
        ToolCall.of("push"));
    asksAgainAfter(
        edit, git("add", "src/app.py"), git("commit", "-m", "Trim the name"), git("push"));
    assertThat(box.git("ls-remote", "origin", "feature/login")).isEmpty();
  }

  @Test
  void anEditThatKeepsTheSizeAndTimeOfAFileIsNoticed() {
    asksAgainAfter(
        "cp -p notes.txt ../old; tr a-z A-Z < ../old > notes.txt; touch -r ../old notes.txt",
        git("tag", "v2"),
        git("clean", "-f"));
  }

  @Test
  void aNewFileIsNeitherCommittedNorDeletedUnseen() {
    asksAgainAfter(
        "echo new > one.txt",
        ToolCall.of("commit_changes", "message", "Trim the name", "all", true));
    asksAgainAfter("echo new > src/two.txt", git("tag", "v2"), git("add", "-A"));
    asksAgainAfter("echo new > three.txt", ToolCall.of("clean_untracked"));
  }

  @Test
  void aBranchThatMovedIsNotMergedUnseen() {
    box.git("stash", "-u");
    asksAgainAfter(
        "git branch -f old-experiment origin/main",
        ToolCall.of("merge_branch", "target", "old-experiment"));
    asksAgainAfter(
        "git branch -f old-experiment v1.0.0", git("tag", "v2"), git("switch", "old-experiment"));
  }

  @Test
  void aCommitDoesNotLandOnAnotherBranch() {
    asksAgainAfter("git switch -qc other", COMMIT);
    asksAgainAfter("git switch -qc third", git("commit", "-m", "Trim the name"));
  }

  @Test
  void whatAHookRewroteIsReportedAndNotPushedUnseen() {
    box.hook("pre-commit", "echo 'from the hook' >> README.md; git add README.md");
    for (ToolCall commit : List.of(COMMIT, git("commit", "-a", "-m", "Trim the name again"))) {
      Driver agent = Driver.script(box).asking(new YesOnce(() -> {}));
      RequestReport report = agent.plan(commit, ToolCall.of("push"));
      assertThat(box.git("ls-remote", "origin", "feature/login")).isEmpty();
      assertThat(report.results().get(0).ok()).isTrue();
      assertThat(report.results().get(0).warnings())
          .anyMatch(warning -> warning.contains("differs from the preview"));
      assertThat(agent.previews).extracting(Preview::revised).containsExactly(false, true);
    }
  }

  @Test
  void aHookThatChangesNothingCostsNoSecondQuestion() {
    box.hook("pre-commit", "true");
    Driver agent = Driver.script(box).asking(new YesOnce(() -> {}));
    RequestReport report = agent.plan(COMMIT, ToolCall.of("push"));
    assertThat(report.error()).isNull();
    assertThat(report.results().get(0).warnings())
        .noneMatch(warning -> warning.contains("differs"));
    assertThat(box.git("ls-remote", "origin", "feature/login"))
        .startsWith(box.git("rev-parse", "HEAD"));
  }

  /** The script runs while the first question waits. No step may run on that answer. */
  private void asksAgainAfter(String script, ToolCall... calls) {
    List<Observation> changed = new ArrayList<>();
    Runnable meanwhile =
        () -> {
          box.sh(script);
          changed.add(Observation.of(box));
        };
    Driver agent = Driver.script(box).asking(new YesOnce(meanwhile));
    RequestReport report = agent.plan(calls);
    assertThat(agent.previews).as(script).extracting(Preview::revised).containsExactly(false, true);
    assertThat(Prediction.cause(report).code()).isEqualTo(ErrorCode.APPROVAL_REQUIRED);
    Expectations.unchanged(box, changed.get(0), script);
  }

  /** Agrees to the first plan, after something has happened, and to no revised one. */
  private record YesOnce(Runnable meanwhile) implements Approver {
    @Override
    public Answer approve(Preview preview) {
      if (preview.revised()) {
        return Answer.NO;
      }
      meanwhile.run();
      return Answer.YES;
    }

    @Override
    public boolean confirmLoss(Preview preview) {
      return !preview.revised();
    }
  }
}
