package gitagent.tools.commit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.contract.Preview;
import gitagent.contract.Result;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.guard.Approver;
import gitagent.llm.ToolCall;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import gitagent.testing.ScriptedModel;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommitChangesTest {
  private static final String MESSAGE = "Explain the login";

  @TempDir Path temp;

  private static List<String> files(Sandbox box) {
    return box.git("-c", "core.quotePath=false", "show", "--name-only", "--no-renames", "--format=")
        .lines()
        .toList();
  }

  @Test
  void oneStagedHunkIsAllThatTheCommitAndItsMessageCover() {
    Sandbox box = Sandbox.fixture(temp);
    String staged = box.read("README.md");
    box.write("README.md", staged + "not staged\n");
    ScriptedModel model = new ScriptedModel().says(MESSAGE);

    Result result = Driver.person(box, model).call("commit_changes");

    assertThat(box.git("show", "HEAD:README.md")).isEqualTo(staged.strip());
    assertThat(model.prompts).hasSize(1);
    assertThat(model.toolLists.get(0)).isEmpty();
    assertThat(model.lastPrompt()).contains("Call login()").doesNotContain("not staged", "strip()");
    assertThat(result.warnings())
        .containsExactly("Left out of the commit: README.md, src/app.py, notes.txt.");
    assertThat(result.outcome().summary()).contains(MESSAGE, "not pushed");
    assertThat(result.outcome().data().path("hash").asText())
        .isEqualTo(box.git("rev-parse", "HEAD"));
  }

  @Test
  void pathsTakeOnlyThoseAndLeaveTheRestStaged() {
    Sandbox box = Sandbox.fixture(temp).write("new/a [1].txt", "a\n").write("new/b.txt", "b\n");
    Driver.script(box)
        .ok("commit_changes", "message", MESSAGE, "paths", List.of("src", "new/a [1].txt"));
    assertThat(files(box)).containsExactly("new/a [1].txt", "src/app.py");
    assertThat(box.status()).containsExactly("M  README.md", "?? new/b.txt", "?? notes.txt");
  }

  @Test
  void aMisspeltPathCommitsNothing() {
    Sandbox box = Sandbox.fixture(temp);
    String before = box.state();
    Driver.script(box)
        .fails(ErrorCode.NOT_FOUND, "commit_changes", "paths", List.of("src", "note.txt"));
    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void theFirstCommitTakesOddNamesLinksAndEmptyFilesAsPreviewed() {
    Sandbox box = Sandbox.empty(temp, "--object-format=sha256");
    box.write("说明 书.md", "a\r\n").write("new\nline \"q\"\\v", "b").write("-empty", "");
    box.sh("ln -s missing link && printf '\\0\\1' > data.bin");
    Driver driver = Driver.script(box);

    Result result = driver.call("commit_changes");

    assertThat(result.warnings()).isEmpty();
    assertThat(result.toJson().at("/data/files").valueStream().map(JsonNode::asText))
        .containsExactlyInAnyOrder("说明 书.md", "new\nline \"q\"\\v", "-empty", "link", "data.bin");
    assertThat(box.git("log", "--format=%s")).startsWith("feat: add ");
    driver.fails(ErrorCode.NOTHING_TO_COMMIT, "commit_changes");
    driver.fails(ErrorCode.NOTHING_TO_COMMIT, "generate_commit_message");
  }

  @Test
  void aMovedFileIsARenameAndAnUntrackedOneStaysUntracked() {
    Sandbox box =
        Sandbox.empty(temp)
            .commit("old.py", "print(1)\n", "init")
            .commit("local.cfg", "a\n", "more");
    box.sh("mv old.py new.py");
    assertThat(Driver.script(box).ok("commit_changes").path("message").asText())
        .isEqualTo("chore: rename old.py to new.py");

    box.sh("git rm -q --cached local.cfg && echo local.cfg > .gitignore");
    assertThat(Driver.script(box).call("commit_changes", "all", true).warnings()).isEmpty();
    assertThat(box.git("ls-files").lines()).containsExactly(".gitignore", "new.py");
  }

  @Test
  void buildOutputIsLeftOutAndTheOfferToIgnoreItWorks() {
    Sandbox box = Sandbox.fixture(temp).write(".gitignore", "__pycache__/");
    box.write("node_modules/x/i.js", "x").write("web/dist/app.js", "x").write("web/index.js", "x");
    box.write("src/build/plan.py", "x");
    Driver driver = Driver.script(box);

    Result result = driver.call("commit_changes", "message", MESSAGE, "all", true);

    assertThat(box.status()).containsExactly("?? node_modules/x/i.js", "?? web/dist/app.js");
    assertThat(result.warnings())
        .singleElement()
        .asString()
        .contains("ignore_paths '{\"paths\":[\"node_modules/\",\"web/dist/\"]}'");
    driver.ok("commit_changes", "message", MESSAGE, "paths", List.of("web/dist"));
    driver.ok("ignore_paths", "paths", List.of("node_modules/", "later/"));
    assertThat(box.read(".gitignore")).isEqualTo("__pycache__/\n/node_modules/\nlater/\n");
    assertThat(box.status()).containsExactly(" M .gitignore");
  }

  @Test
  void aNestedRepositoryIsLeftOut() {
    Sandbox box = Sandbox.fixture(temp);
    box.sh("git init -q inner && echo a > inner/a");
    assertThat(Driver.script(box).call("commit_changes", "all", true).warnings())
        .singleElement()
        .asString()
        .contains("inner/");
    assertThat(box.status()).containsExactly("?? inner/");
  }

  @Test
  void aFailedHookShowsItsOutputAndLeavesTheIndexAsItWas() {
    Sandbox box = Sandbox.fixture(temp).hook("pre-commit", "echo lint says no; exit 1");
    String before = box.state();
    Failure failure = Driver.script(box).fails(ErrorCode.GIT_FAILED, "commit_changes", "all", true);
    assertThat(failure).hasMessageContaining("lint says no");
    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void failedSigningIsNeverRetriedUnsigned() {
    Sandbox box = Sandbox.fixture(temp);
    box.sh("git config commit.gpgsign true && git config gpg.program false");
    String before = box.state();
    Driver.script(box).fails(ErrorCode.GIT_FAILED, "commit_changes", "paths", List.of("notes.txt"));
    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void whatAHookChangesIsSaid() {
    Sandbox box =
        Sandbox.fixture(temp)
            .hook("pre-commit", "git add notes.txt")
            .hook("commit-msg", "echo Hooked >> \"$1\"");
    assertThat(String.join("\n", Driver.script(box).call("commit_changes").warnings()))
        .contains("differs from the preview in notes.txt", "message differs");
  }

  @Test
  void aCommitDuringAMergeHasTwoParents() {
    Sandbox box = Sandbox.fixture(temp);
    box.sh("git reset -q --hard && git merge -q --no-commit --no-ff old-experiment");
    assertThat(Driver.script(box).ok("commit_changes").path("parents")).hasSize(2);
    assertThat(box.git("log", "-1", "--format=%B"))
        .isEqualTo("Merge branch 'old-experiment' into feature/login");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"Mention `login()` and $HOME", "#12 解释登录\n\n# a heading", "--amend is not run"})
  void aMessageIsStoredAsGiven(String message) {
    Sandbox box = Sandbox.fixture(temp);
    box.git("config", "commit.cleanup", "strip");
    Driver.script(box).ok("commit_changes", "message", message);
    assertThat(box.git("log", "-1", "--format=%B")).isEqualTo(message);
  }

  @Test
  void aCommitAfterOtherStepsIsOneQuestion() {
    Sandbox box = Sandbox.fixture(temp).write("debug.log", "x");
    Driver driver = Driver.person(box);
    driver.plan(
        ToolCall.of("ignore_paths", "paths", List.of("*.log")),
        ToolCall.of("commit_changes", "message", MESSAGE, "all", true));
    assertThat(driver.previews).hasSize(1);
    assertThat(files(box)).containsExactly(".gitignore", "README.md", "notes.txt", "src/app.py");
  }

  @Test
  void aYesDoesNotCoverAnEditMadeWhileTheQuestionWaited() {
    Sandbox box = Sandbox.fixture(temp);
    Approver editing =
        new Approver() {
          @Override
          public Answer approve(Preview preview) {
            box.write("notes.txt", "changed\n");
            return preview.revised() ? Answer.NO : Answer.YES;
          }
        };
    Driver.person(box)
        .asking(editing)
        .fails(ErrorCode.APPROVAL_REQUIRED, "commit_changes", "all", true);
    assertThat(box.git("log", "-1", "--format=%s")).isEqualTo("wip");
  }

  @Test
  void aDryRunWritesNoObject() {
    Sandbox box = Sandbox.fixture(temp);
    String before = box.state() + box.git("count-objects");
    Driver driver = Driver.script(box).dryRun();
    driver.ok("commit_changes", "all", true);
    assertThat(driver.lastPreview().steps().get(0).detail()).contains("added notes.txt (+1 -0)");
    assertThat(box.state() + box.git("count-objects")).isEqualTo(before);
  }
}
