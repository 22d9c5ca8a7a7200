package gitagent.loop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import gitagent.GitAgent;
import gitagent.contract.Caller;
import gitagent.contract.Result;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.guard.Consent;
import gitagent.host.Cancellation;
import gitagent.llm.Message;
import gitagent.llm.ToolCall;
import gitagent.settings.Settings;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import gitagent.testing.ScriptedModel;
import gitagent.testing.Shell;
import gitagent.text.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoopTest {
  private static final ToolCall FINISH = ToolCall.of("finish");

  private final ScriptedModel model = new ScriptedModel();
  private Sandbox box;

  @BeforeEach
  void build(@TempDir Path temp) {
    box = Sandbox.fixture(temp);
  }

  private Driver driver(int contextTokens, boolean shortcuts) {
    Settings settings =
        new Settings(model, "", 10, contextTokens, shortcuts, false, List.of(), "user");
    return new Driver(new GitAgent(box.repo(), settings), "user", Caller.Kind.PERSON);
  }

  private void assertEveryCallHasItsResult() {
    for (List<Message> prompt : model.prompts) {
      List<String> open = new ArrayList<>();
      for (Message message : prompt) {
        if (message instanceof Message.ToolResult result) {
          assertThat(open.remove(0)).isEqualTo(result.callId());
        } else {
          assertThat(open).isEmpty();
        }
        if (message instanceof Message.Assistant reply) {
          reply.calls().forEach(call -> open.add(call.id()));
        }
      }
      assertThat(open).isEmpty();
    }
  }

  @Test
  void aPlanOfSeveralStepsTakesTwoModelCalls() {
    model
        .calls(ToolCall.of("stash_push"), ToolCall.of("switch_branch", "name", "main"))
        .says("Done.");

    RequestReport ending = Driver.person(box, model).ask("park this and go to main");

    assertThat(ending.exitCode()).isZero();
    assertThat(ending.usage().calls()).isEqualTo(2);
    assertThat(ending.closing()).containsExactly("To take this back: `git-agent undo`.");
    assertThat(model.prompts.get(0).get(1).text()).contains("feature/login", "notes.txt");
    assertThat(box.branch()).isEqualTo("main");
  }

  @Test
  void aPlanThatEndsInFinishTakesOneModelCallAndFinishIsNoStep() {
    model.calls(ToolCall.of("switch_branch", "name", "main"), FINISH).says("Hello.");
    Driver driver = Driver.person(box, model);

    RequestReport ending = driver.ask("go to main");

    assertThat(ending.exitCode()).isZero();
    assertThat(ending.usage().calls()).isEqualTo(1);
    assertThat(ending.results()).extracting(Result::tool).containsExactly("switch_branch");
    assertThat(driver.lastPreview().steps()).hasSize(1);
    assertThat(Shell.run(box, "", "journal", "--all").out())
        .contains("switch_branch")
        .doesNotContain("finish");
    driver.ask("hello");
    assertEveryCallHasItsResult();
    List<Message> next = model.prompts.get(1);
    assertThat(next.get(next.size() - 2)).isInstanceOf(Message.Assistant.class);
  }

  @Test
  void finishHidesNoFailure() {
    model
        .calls(ToolCall.of("switch_branch", "name", "nosuch"), FINISH)
        .calls(ToolCall.of("current_branch"), FINISH)
        .calls(FINISH);
    Driver driver = Driver.person(box, model);

    RequestReport failed = driver.ask("go to nosuch");
    RequestReport empty = driver.ask("do something");

    assertThat(failed.usage().calls()).as("the model hears of the failure").isEqualTo(2);
    assertThat(failed.exitCode()).isEqualTo(1);
    assertThat(empty.error()).hasMessageContaining("empty");
    assertEveryCallHasItsResult();
  }

  @Test
  void finishDoesNotRepeatAChangeAndDoesNothingForAScript() {
    ToolCall uncommit = ToolCall.of("rollback_to_commit", "hash", "HEAD~1");
    model.calls(uncommit).calls(uncommit, new ToolCall("1", "finish", "{\"summary\": \"Done"));

    assertThat(Driver.person(box, model).ask("uncommit").exitCode()).isZero();
    assertThat(box.git("log", "-1", "--format=%s")).isEqualTo("Add login tests");

    RequestReport script =
        Driver.script(box).plan(FINISH, ToolCall.of("create_tag", "name", "after"));
    assertThat(script.exitCode()).isZero();
    assertThat(box.git("tag")).contains("after");
  }

  @Test
  void aResultTellsTheModelEachFactOnceAndThatEditsSurvived() {
    model
        .calls(ToolCall.of("rebase_branch", "onto", "origin/main"), ToolCall.of("git_status"))
        .says("Done.");

    RequestReport ending = Driver.person(box, model).ask("catch up");

    List<Message> prompt = model.prompts.get(1);
    assertThat(prompt.get(3).text())
        .contains("\"uncommitted_edits_kept\":[\"README.md\",\"src/app.py\"]")
        .containsOnlyOnce("origin/main")
        .doesNotContain("summary", "risk", "warnings");
    assertThat(prompt.get(4).text()).contains("\"upstream\":null").doesNotContain("behind");
    assertThat(ending.results().get(0).toJson().fieldNames())
        .toIterable()
        .contains("ok", "tool", "risk", "operation", "summary", "data", "warnings");
  }

  @Test
  void brokenJsonAnUnknownToolAndACallWrittenAsTextGoBackToTheModel() {
    model
        .calls(new ToolCall("1", "create_branch", "{\"name\": \"x"))
        .calls(ToolCall.of("make_branch"))
        .says("{\"name\": \"force_reset\", \"arguments\": {\"hash\": \"HEAD~3\"}}")
        .calls(ToolCall.of("create_branch", "name", "x"))
        .says("Done.");

    assertThat(Driver.person(box, model).ask("branch x").exitCode()).isZero();

    assertThat(model.lastPrompt()).contains("not valid JSON", "unknown_tool", "as plain text");
    assertThat(box.git("log", "-1", "--format=%s %D")).startsWith("wip HEAD -> x");
    assertEveryCallHasItsResult();
  }

  @Test
  void aModelThatClaimsSuccessAfterAFailureDoesNotExitZero() {
    model
        .calls(ToolCall.of("switch_branch", "name", "nosuch"))
        .calls(ToolCall.of("git_status"))
        .says("All done!");

    assertThat(Driver.person(box, model).ask("go to nosuch").exitCode()).isEqualTo(1);
  }

  private static ToolCall git(String command) {
    return ToolCall.of("run_git", "args", List.of(command.split(" ", -1)));
  }

  private int exitAfter(ToolCall... calls) {
    ScriptedModel script = new ScriptedModel();
    List.of(calls).forEach(script::calls);
    return Driver.person(box, script.says("All done!")).ask("do it").exitCode();
  }

  @Test
  void aReadOrAnUnrelatedChangeDoesNotMakeGoodAFailedChange() {
    assertThat(exitAfter(git("merge nosuch"), git("status"))).isEqualTo(1);
    assertThat(exitAfter(git("merge nosuch"), git("tag one"))).isEqualTo(1);
    assertThat(exitAfter(git("branch -d nosuch"), git("branch"))).isEqualTo(1);
    assertThat(exitAfter(git("branch -d nosuch"), git("branch nosuch"))).isEqualTo(1);
    assertThat(exitAfter(git("tag two nowhere"), git("tag --list two"))).isEqualTo(1);
    assertThat(
            exitAfter(
                ToolCall.of("delete_branch", "name", "absent"),
                ToolCall.of("delete_branch", "name", "nosuch")))
        .isEqualTo(1);
  }

  @Test
  void aModelThatCorrectsItsOwnCallExitsZero() {
    assertThat(exitAfter(git("tag one mian"), git("tag one main"))).isZero();
    assertThat(exitAfter(git("tga two"), git("tag two"))).isZero();
    assertThat(exitAfter(git("stauts"), git("status"))).isZero();
    assertThat(exitAfter(git("log nosuch"), ToolCall.of("show_commit_log"))).isZero();
    assertThat(exitAfter(ToolCall.of("run_git", "args", List.of("git tag x")), git("tag x")))
        .isZero();
    assertThat(
            exitAfter(
                git("add ntoes.txt"), ToolCall.of("stage_files", "paths", List.of("notes.txt"))))
        .isZero();
    assertThat(
            exitAfter(
                ToolCall.of("create_branch", "name", "main"),
                ToolCall.of("create_branch", "name", "main-2")))
        .isZero();
  }

  @Test
  void aMergeThatStoppedAtConflictsIsDoneOnlyOnceItIsFinished(@TempDir Path temp) {
    box = Sandbox.empty(temp).commit("a.txt", "base\n", "Start");
    box.git("switch", "-qc", "side");
    box.commit("a.txt", "side\n", "Side").git("switch", "-q", "-");
    box.commit("a.txt", "ours\n", "Ours").git("tag", "before");
    ToolCall merge = ToolCall.of("merge_branch", "target", "side");
    ToolCall resolve = ToolCall.of("resolve_conflict", "path", "a.txt", "content", "both\n");

    assertThat(exitAfter(merge, resolve, ToolCall.of("continue_operation"))).isZero();
    box.git("reset", "-q", "--hard", "before");
    assertThat(exitAfter(merge, resolve, ToolCall.of("commit_changes", "message", "Merge side")))
        .isZero();
    box.git("reset", "-q", "--hard", "before");
    assertThat(exitAfter(merge, resolve)).isEqualTo(1);
    assertThat(box.git("rev-parse", "MERGE_HEAD")).isEqualTo(box.git("rev-parse", "side"));
    box.git("merge", "--abort");
    assertThat(
            exitAfter(merge, ToolCall.of("stash_push"), resolve, ToolCall.of("continue_operation")))
        .as("the stash was refused, and going on with the merge did not make it")
        .isEqualTo(1);
  }

  @Test
  void theTurnLimitSaysWhatWasDone() {
    model.calls(ToolCall.of("create_branch", "name", "x"));
    for (int i = 0; i < 9; i++) {
      model.calls(ToolCall.of("current_branch"));
    }

    RequestReport ending = Driver.person(box, model).ask("go on for ever");

    assertThat(ending.exitCode()).isEqualTo(1);
    assertThat(ending.error()).hasMessageContainingAll("10 model calls", "Done: create_branch");
  }

  @Test
  void aChangeThatTheModelRepeatsRunsOnce() {
    model
        .calls(ToolCall.of("rollback_to_commit", "hash", "HEAD~1"))
        .calls(ToolCall.of("rollback_to_commit", "hash", "HEAD~1"))
        .says("Done.");

    Driver.person(box, model).ask("uncommit");

    assertThat(box.git("log", "-1", "--format=%s")).isEqualTo("Add login tests");
  }

  @Test
  void declinedSkippedAndInterruptedCallsKeepTheHistoryValid() {
    Driver driver = Driver.person(box, model).level(Consent.Level.READS);
    model
        .calls(ToolCall.of("stash_push"), ToolCall.of("git_status"))
        .then(
            () -> {
              driver.cancellation.cancel();
              return new Message.Assistant("", List.of(ToolCall.of("git_status")), null);
            })
        .says("Hello.");

    assertThat(driver.ask("one").exitCode()).isEqualTo(3);
    assertThat(driver.ask("two").exitCode()).isEqualTo(130);
    driver.cancellation = new Cancellation();
    assertThat(driver.ask("three").exitCode()).isZero();

    assertThat(model.lastPrompt()).contains("approval_required", "skipped", "interrupted");
    assertEveryCallHasItsResult();
  }

  @Test
  void aQuestionEndsTheRequestWithFourOrWithOneAfterAChange() {
    ToolCall question = ToolCall.of("ask_user", "question", "Which?");
    model.calls(question).calls(ToolCall.of("stash_push"), question);
    Driver driver = Driver.person(box, model);

    assertThat(driver.ask("tidy up").exitCode()).isEqualTo(4);
    assertThat(driver.ask("stash and tidy up").exitCode()).isEqualTo(1);
  }

  @Test
  void oldTurnsAreCompactedWithoutPartingACallFromItsResult() {
    Driver driver = driver(10_000, false);
    for (int i = 0; i < 12; i++) {
      model.calls(ToolCall.of("show_commit_log")).says("Answer " + i);
      assertThat(driver.ask("request " + i).exitCode()).isZero();
    }

    assertThat(model.lastPrompt()).contains("- request 0 ->").doesNotContain("Answer 0");
    assertThat(model.prompts.stream().map(prompt -> prompt.get(0)).distinct()).hasSize(1);
    assertEveryCallHasItsResult();
  }

  @Test
  void anOverflowThatTheProviderReportsIsMetBySendingLess() {
    model
        .says("First.")
        .then(
            () -> {
              throw new Failure(ErrorCode.CONTEXT_OVERFLOW, "Too long.", "");
            })
        .says("Second.");
    Driver driver = Driver.person(box, model);
    driver.ask("one " + "word ".repeat(500));

    assertThat(driver.ask("two").reply()).isEqualTo("Second.");
    assertThat(model.lastPrompt()).doesNotContain("First.");
  }

  @Test
  void secretsInARequestOrADiffNeverReachTheModel() {
    String token = "ghp_" + "Zx81Kq0Lm3Np5Rs7Tu9Vw2Yb4Cd6Ef8Gh1Jk";
    box.write("src/app.py", "token = \"" + token + "\"\n");
    model.calls(ToolCall.of("get_working_diff")).says("Seen.");

    Driver.person(box, model).ask("is " + token + " in my diff");

    assertThat(model.lastPrompt()).contains("src/app.py").doesNotContain(token);
  }

  @Test
  void aShortcutNeedsNoModelCallJoinsTheHistoryAndHandsOverWhenItFails() {
    model.says("That name is taken.");
    Driver driver = driver(64_000, true);

    assertThat(driver.ask("create a branch called x").usage().calls()).isZero();
    RequestReport second = driver.ask("create a branch called main");

    assertThat(second.exitCode()).isEqualTo(1);
    assertThat(second.reply()).isEqualTo("That name is taken.");
    assertThat(model.lastPrompt()).contains("called x", "already_exists");
    assertEveryCallHasItsResult();
  }

  @Test
  void theSystemPromptAndToolListStayUnder20Kilobytes() {
    model.says("Hello.");

    Driver.person(box, model).ask("hello");

    String fixed = model.prompts.get(0).get(0).text() + Json.write(Json.of(model.toolLists.get(0)));
    assertThat(fixed.getBytes(UTF_8).length).isLessThan(20_000);
  }
}
