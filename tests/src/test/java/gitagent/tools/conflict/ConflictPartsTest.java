package gitagent.tools.conflict;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import gitagent.contract.Dialogue;
import gitagent.contract.Preview;
import gitagent.contract.Result;
import gitagent.contract.Risk;
import gitagent.error.ErrorCode;
import gitagent.guard.Approver;
import gitagent.guard.Consent;
import gitagent.llm.ToolCall;
import gitagent.loop.RequestReport;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import gitagent.testing.ScriptedModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConflictPartsTest {
  @TempDir Path directory;

  /** A write needs no second question, so a step that is taken for a loss fails. */
  private static Driver writing(Sandbox box) {
    return Driver.script(box).level(Consent.Level.WRITES);
  }

  private static ToolCall take(int number, String take) {
    return ToolCall.of("resolve_conflict", "path", "file", "conflict", number, "take", take);
  }

  @Test
  void partsKeepTheirNumbersAndMineIsYourCommitInARebase() {
    Sandbox box = Clash.ofThree(directory, "git rebase main");
    Driver driver = writing(box);

    assertThat(driver.plan(take(1, "mine"), take(3, "both")).error()).isNull();
    assertThat(
            driver
                .call("resolve_conflict", "path", "file", "conflict", 1, "take", "theirs")
                .error())
        .hasMessageContaining("has been settled");
    assertThat(box.status()).containsExactly("UU file");
    driver.ok("resolve_conflict", "path", "file", "conflict", 2, "content", "new");

    assertThat(box.read("file")).isEqualTo(Clash.merged("topic", "new", "main 3\ntopic 3"));
    assertThat(box.status()).containsExactly("M  file");
  }

  @Test
  void editsByHandStayAndAreALossOnlyInsideAPartThatGoes() {
    Sandbox box = Clash.ofThree(directory, "git merge main");
    box.write(
        "file",
        box.read("file")
            .replaceFirst("(?s)<<<<<<<.*?>>>>>>> main", "by hand")
            .replace("main 3", "edited"));
    Driver driver = writing(box);

    driver.fails(
        ErrorCode.NOT_FOUND, "resolve_conflict", "path", "file", "conflict", 1, "take", "mine");
    driver.fails(ErrorCode.APPROVAL_REQUIRED, "resolve_conflict", "path", "file", "take", "mine");

    assertThat(driver.lastPreview().losses()).singleElement().asString().contains("file");
    assertThat(driver.lastPreview().steps().get(0).detail())
        .contains("\n-edited")
        .doesNotContain("-by hand");
  }

  @Test
  void everyByteOutsideTheSideThatGoesIsKept() throws IOException {
    String each =
        """
        printf 'caf\\351\\r\\n\\r\\n%1$s' >latin
        printf 'Doc\\n=======\\n<<<<<<< HEAD\\na\\n=======\\nb\\n>>>>>>> main\\n%1$s\\n=======\\n%1$s\\n' >page
        printf 'x\\n%1$s\\n' >short; printf '\\0%1$s' >binary
        printf '\\377\\376'"$(printf 'x\\n%1$s\\n.' | sed 's/./&\\\\000/g; $!s/$/\\\\n\\\\000/' | tr -d '\\n')" >wide""";
    Sandbox box =
        Clash.of(
            directory,
            "printf 'short conflict-marker-size=3\\nwide working-tree-encoding=UTF-16\\n' >.gitattributes; echo 1 >gone\n"
                + each.formatted("old"),
            "echo 2 >gone; echo main >added\n" + each.formatted("main"),
            "rm gone; echo topic >added\n" + each.formatted("topic"),
            "git -c merge.conflictStyle=zdiff3 merge main");

    Result result = writing(box).call("resolve_conflict", "path", ".", "take", "mine");

    assertThat(result.error()).isNull();
    assertThat(result.warnings()).isEmpty();

    assertThat(box.status()).as("every file is as topic has it").isEmpty();
    assertThat(Files.readString(box.root.resolve("latin"), ISO_8859_1))
        .isEqualTo("caf\u00e9\r\n\r\ntopic");
  }

  @Test
  void aModelSeesAndAnswersOnlyTheConflictingPartsOfALargeFile() {
    String large = "{ seq 30000; echo %s; seq 9; echo %s; } >file";
    Sandbox box =
        Clash.of(
            directory,
            large.formatted("old", "old"),
            large.formatted("main", "https://bot:" + "s3cr3tPa55w0rd@db.internal/x"),
            large.formatted("topic", "none"),
            "git merge main");
    ScriptedModel model =
        new ScriptedModel()
            .calls(ToolCall.of("show_conflicts"))
            .calls(ToolCall.of("resolve_conflict", "path", "file", "conflict", 2, "content", "x\n"))
            .calls(
                ToolCall.of(
                    "resolve_conflict", "path", "file", "conflict", 1, "content", "joined\n"))
            .says("Done.");

    RequestReport report = Driver.person(box, model).level(Consent.Level.WRITES).ask("settle it");

    assertThat(model.lastPrompt())
        .contains("30001", "29998", "[redacted]")
        .doesNotContain("29997", "s3cr3t", "\"current\"");
    assertThat(report.results().get(1).error()).hasMessageContaining("redacted");
    assertThat(box.read("file")).contains("30000\njoined\n1\n", "s3cr3t");
  }

  @Test
  void aModelCannotReplaceTheLinesThatItWasNotShown() {
    Sandbox box = Clash.ofThree(directory, "git merge main");

    Driver.person(box, new ScriptedModel())
        .fails(ErrorCode.NOT_ALLOWED, "resolve_conflict", "path", "file", "content", "joined\n");
  }

  @Test
  void aWalkChangesNothingUnagreedAndKeepsWhatWasEdited() {
    Sandbox box = Clash.ofThree(directory, "git merge main");
    String marked = box.read("file");
    String ask = "{\"path\": \".\", \"take\": \"ask\"}";
    box.variables.put(
        "GIT_EDITOR", "edit() { grep -v '^[<=>]' \"$1\" >\"$1~\"; mv \"$1~\" \"$1\"; }; edit");
    ToolCall walk = new ToolCall("1", "resolve_conflict", ask);

    assertThat(
            Driver.person(box)
                .asking(answering(Approver.Answer.NO, "t", "?", "m", "e"))
                .plan(walk)
                .exitCode())
        .isEqualTo(3);
    assertThat(box.read("file")).isEqualTo(marked);
    Driver.script(box)
        .fails(ErrorCode.NOT_ALLOWED, "resolve_conflict", "path", "file", "take", "editor");

    box.variables.put("GIT_EDITOR", "true");
    assertThat(
            Driver.person(box).asking(answering(Approver.Answer.YES, "e", "y")).plan(walk).error())
        .isNull();
    assertThat(box.read("file")).isEqualTo(Clash.merged("main", "topic", "topic 3\nmain 3"));
    assertThat(box.status()).containsExactly("M  file");
  }

  @Test
  void aMergeToolWorksOnCopiesAndAModelCannotStartItUnasked() {
    Sandbox box =
        Clash.of(
            directory,
            "echo old >file",
            "echo main >file",
            "echo topic >file",
            """
            git config merge.tool join; git config mergetool.join.trustExitCode true
            git config mergetool.join.cmd 'touch "$HOME/ran"; cat "$REMOTE" "$BASE" "$LOCAL" >"$MERGED"'
            git merge main""");
    ToolCall tool = ToolCall.of("resolve_conflict", "path", "file", "take", "tool");

    Driver.person(box, new ScriptedModel().calls(tool))
        .asking(answering(Approver.Answer.YES, ""))
        .ask("settle it");
    assertThat(box.base.resolve("home/ran")).doesNotExist();

    assertThat(Driver.person(box).asking(answering(Approver.Answer.YES)).plan(tool).error())
        .isNull();
    assertThat(box.read("file")).isEqualTo("main\nold\ntopic\n");
    assertThat(box.status()).containsExactly("M  file");
  }

  @Test
  void skippingLeavesOutTheCommitAndNamesIt() {
    Sandbox box = Clash.ofThree(directory, "git branch upper; git rebase -r --update-refs main");
    Driver driver = Driver.script(box);

    driver.ok("continue_operation", "skip", true);

    assertThat(driver.lastPreview().risk()).isEqualTo(Risk.DESTRUCTIVE);
    assertThat(driver.lastPreview().steps().get(0).words()).contains("on topic");
    assertThat(box.git("rev-parse", "topic", "upper").lines())
        .containsOnly(box.git("rev-parse", "main"));
  }

  private static Approver answering(Approver.Answer toThePlan, String... answers) {
    Deque<String> left = new ArrayDeque<>(List.of(answers));
    Dialogue dialogue =
        new Dialogue() {
          @Override
          public void show(String heading, String diff) {}

          @Override
          public Optional<String> ask(String question) {
            return Optional.ofNullable(left.poll());
          }
        };
    return new Approver() {
      @Override
      public Answer approve(Preview preview) {
        return toThePlan;
      }

      @Override
      public Optional<Dialogue> dialogue() {
        return Optional.of(dialogue);
      }
    };
  }
}
