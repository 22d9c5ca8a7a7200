package gitagent.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.never;
import static org.mockito.Mockito.times;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import gitagent.contract.Preview;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.host.Cancellation;
import gitagent.llm.ToolCall;
import gitagent.loop.RequestReport;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConsentTest {
  private final Approver person = mock(Approver.class);
  private Sandbox box;

  @BeforeEach
  void build(@TempDir Path temp) {
    box = Sandbox.fixture(temp);
    when(person.approve(any())).thenReturn(Approver.Answer.YES);
  }

  @Test
  void oneYesCoversAWholePlanWhoseLaterStepsNeedTheEarlierOnes() {
    RequestReport ending =
        Driver.person(box)
            .asking(person)
            .plan(
                ToolCall.of("create_branch", "name", "x", "switch", false),
                ToolCall.of("switch_branch", "name", "x"),
                ToolCall.of("commit_changes", "message", "Describe the login call"),
                ToolCall.of("push"));

    assertThat(ending.error()).isNull();
    verify(person, times(1)).approve(any());
    assertThat(box.git("rev-parse", "origin/x")).isEqualTo(box.git("rev-parse", "HEAD"));
  }

  @Test
  void aPlanThatNeedsNoAnswerIsMadeAgainIfAnotherAgentGotInFirst() {
    Driver driver = Driver.script(box);
    AtomicBoolean first = new AtomicBoolean(true);
    Events meddling =
        new Events() {
          @Override
          public void previewed(Preview preview) {
            if (first.getAndSet(false)) {
              Driver.script(box).ok("stash_pop");
            }
          }
        };
    Channel channel = new Channel(driver.channel().consent(), meddling, new Cancellation());

    driver.conversation.call(ToolCall.of("discard_changes", "path", "src"), channel);

    assertThat(box.git("status", "--short", "src")).isEmpty();
    driver.ok("undo");
    assertThat(box.read("src/utils.py")).contains("def title");
  }

  @Test
  void anApprovalCoversNothingLater() {
    Driver driver = Driver.person(box).asking(person);
    driver.ask("commit and push");
    String pushed = box.git("ls-remote", "origin");

    assertThat(driver.ask("commit").exitCode()).isZero();

    verify(person, times(2)).approve(any());
    assertThat(box.git("ls-remote", "origin")).isEqualTo(pushed).contains("feature/login");
  }

  @Test
  void yesIsNeverEnoughForADestructiveStep() {
    String before = box.state();

    Failure refusal =
        Driver.script(box)
            .level(Consent.Level.WRITES)
            .fails(ErrorCode.APPROVAL_REQUIRED, "force_reset", "hash", "HEAD~1");

    assertThat(refusal.getMessage()).contains("README.md", "wip");
    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void noArgumentApprovesItsOwnCall() {
    Driver.script(box)
        .level(Consent.Level.READS)
        .fails(ErrorCode.INVALID_ARGUMENTS, "force_reset", "hash", "HEAD", "confirmed", true);

    assertThat(box.status()).contains("M  README.md");
  }

  @Test
  void aHardResetAfterAFailedStepNeverRuns() {
    String before = box.state();

    RequestReport ending =
        Driver.person(box)
            .plan(
                ToolCall.of("switch_branch", "name", "nosuch"),
                ToolCall.of("force_reset", "hash", "HEAD~1"));

    assertThat(ending.exitCode()).isEqualTo(1);
    assertThat(ending.results().get(1).failedWith(ErrorCode.SKIPPED)).isTrue();
    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void aMalformedCallStopsThePlanBeforeItsFirstStep() {
    RequestReport ending =
        Driver.person(box)
            .plan(ToolCall.of("stash_push"), ToolCall.of("switch_branch", "name", "--force"));

    assertThat(ending.error().code()).isEqualTo(ErrorCode.INVALID_ARGUMENTS);
    assertThat(ending.changed()).isFalse();
  }

  @Test
  void anEditMadeWhileThePersonReadsThePreviewIsAskedAboutAgain() {
    when(person.confirmLoss(any()))
        .thenAnswer(
            call -> {
              box.write("src/app.py", "typed just now\n");
              return true;
            })
        .thenReturn(false);
    Driver driver = Driver.person(box).asking(person);

    assertThat(driver.ask("discard my changes to src/app.py").exitCode()).isEqualTo(3);

    assertThat(driver.lastPreview().revised()).isTrue();
    assertThat(box.read("src/app.py")).isEqualTo("typed just now\n");
  }

  @Test
  void alwaysCoversLocalWritesButNotPushesAndEndsWhenItIsWithdrawn() {
    when(person.approve(any())).thenReturn(Approver.Answer.ALWAYS).thenReturn(Approver.Answer.NO);
    Driver driver = Driver.person(box).asking(person);
    driver.ask("create a branch called one");

    assertThat(driver.ask("create a branch called two").exitCode()).isZero();
    assertThat(driver.ask("push").exitCode()).isEqualTo(3);
    assertThat(driver.ask("hard reset to HEAD").exitCode()).isEqualTo(3);
    driver.conversation.forgetAlways();
    assertThat(driver.ask("create a branch called three").exitCode()).isEqualTo(3);
  }

  @Test
  void aDryRunShowsEveryStepAsksNothingAndChangesNothing() {
    String before = box.state();
    Driver driver = Driver.person(box).asking(person).dryRun();

    assertThat(driver.ask("stash, switch to main, come back").exitCode()).isZero();

    assertThat(driver.lastPreview().items()).hasSize(4);
    verify(person, never()).approve(any());
    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void aPlanThatFailsPartWaySaysWhereThingsStandAndOffersUndo() {
    box.hook("post-checkout", "exit 1");
    RequestReport ending =
        Driver.person(box)
            .plan(ToolCall.of("stash_push"), ToolCall.of("create_branch", "name", "x"));

    assertThat(ending.exitCode()).isEqualTo(1);
    assertThat(String.join("\n", ending.closing()))
        .contains("Done: stash_push", "Not done: create_branch", "on x", "2 stashes")
        .contains("git-agent undo");
  }

  @Test
  void cancellingEndsAWaitingHookAndTheConversationGoesOn() {
    box.hook("pre-commit", "touch ../waiting; sleep 600");
    Driver driver = Driver.person(box);
    Cancellation cancellation = driver.cancellation;
    new Thread(
            () -> {
              while (!box.exists("../waiting")) {
                cancellation.pause(Duration.ofMillis(20));
              }
              cancellation.cancel();
            })
        .start();

    assertThat(driver.ask("commit").exitCode()).isEqualTo(130);

    driver.cancellation = new Cancellation();
    assertThat(driver.ask("show status").exitCode()).isZero();
    assertThat(box.git("log", "-1", "--format=%s")).isEqualTo("wip");
    assertThat(box.exists(".git/index.lock")).isFalse();
  }
}
