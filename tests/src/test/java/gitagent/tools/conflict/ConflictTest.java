package gitagent.tools.conflict;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.error.ErrorCode;
import gitagent.guard.Consent;
import gitagent.llm.ToolCall;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConflictTest {
  @TempDir Path directory;
  private Sandbox box;
  private Driver driver;

  /** Both branches change the file, each with a shell command; topic is checked out. */
  private void diverge(String base, String onMain, String onTopic) {
    box = Sandbox.empty(directory).write("file", base);
    box.sh(
        """
        echo other >other; git add .; git commit -qm first; git branch topic
        %s; git add -A; git commit -qm 'on main'
        git switch -q topic; %s; git add -A; git commit -qm '#7 on topic'
        """
            .formatted(onMain, onTopic));
    driver = Driver.script(box).level(Consent.Level.WRITES);
  }

  private void diverge() {
    diverge("base\n", "echo main >file", "echo topic >file");
  }

  private void merge() {
    driver.fails(ErrorCode.CONFLICTS, "merge_branch", "target", "main", "allow_uncommitted", true);
  }

  @Test
  void inARebaseTheirsIsYourCommitAndItsMessageSurvives() {
    diverge();
    box.write("other", "edited\n").git("add", "other");
    driver.fails(ErrorCode.CONFLICTS, "rebase_branch", "onto", "main");
    JsonNode shown = driver.ok("show_conflicts");
    assertThat(shown.path("theirs_is").asText()).contains("YOUR commit", "on topic");
    assertThat(List.of("base", "ours", "theirs"))
        .map(side -> shown.at("/conflicts/0/" + side).asText())
        .containsExactly("base\n", "main\n", "topic\n");
    driver.fails(ErrorCode.CONFLICTS, "continue_operation");
    driver.fails(ErrorCode.OPERATION_IN_PROGRESS, "squash_commits", "count", 2);
    driver.ok("resolve_conflict", "path", "file", "side", "theirs");
    driver.ok("continue_operation");
    assertThat(box.git("log", "--format=%B")).isEqualTo("#7 on topic\n\non main\n\nfirst");
    assertThat(box.read("file")).isEqualTo("topic\n");
    assertThat(box.status()).containsExactly("M  other");
  }

  @Test
  void proposedTextIsShownAsADiffAndKeepsTheLineEndings() {
    diverge("base\r\n", "printf 'main\\r\\n' >file", "printf 'topic\\r\\n' >file");
    merge();
    driver.fails(ErrorCode.CONFLICT_MARKERS, "resolve_conflict", "path", "file");
    driver.fails(
        ErrorCode.CONFLICT_MARKERS,
        "resolve_conflict",
        "path",
        "file",
        "content",
        box.read("file"));
    driver.ok("resolve_conflict", "path", "file", "content", "topic\nboth\n");
    assertThat(driver.lastPreview().steps().get(0).detail())
        .contains("+++ b/file", "\n-main\n", "\n+both\n");
    driver.ok("continue_operation");
    assertThat(box.read("file")).isEqualTo("topic\r\nboth\r\n");
    assertThat(box.git("log", "-1", "--format=%P").split(" ")).hasSize(2);
  }

  @Test
  void contentIsRefusedForAFileThatIsShownCutOrReencodedOrIsBinary() {
    diverge(
        "base\n",
        "seq 20000 >file; printf 'caf\\351' >latin; printf 'a\\0' >bin",
        "seq 9 >file; echo cafe >latin; printf 'b\\0' >bin");
    merge();
    assertThat(driver.ok("show_conflicts").at("/conflicts/0/binary").asBoolean()).isTrue();
    for (String path : List.of("file", "latin", "bin")) {
      driver.fails(ErrorCode.NOT_ALLOWED, "resolve_conflict", "path", path, "content", "x\n");
    }
    driver.ok("resolve_conflict", "path", "bin", "side", "theirs");
    assertThat(box.read("bin")).isEqualTo("a\0");
  }

  @Test
  void contentIsRefusedWhereTheCallerSawASecretRedacted() {
    diverge(
        "base\n", "echo https://bot:" + "s3cr3tPa55w0rd@db.internal/x >file", "echo topic >file");
    merge();
    assertThat(
            Driver.person(box)
                .fails(ErrorCode.NOT_ALLOWED, "resolve_conflict", "path", "file", "content", "x\n"))
        .hasMessageContaining("redacted");
  }

  @Test
  void takingTheSideThatDeletedAFileDeletesIt() {
    diverge("base\n", "rm file", "echo topic >file");
    merge();
    assertThat(driver.ok("show_conflicts").at("/conflicts/0/kind").asText())
        .contains("deleted by theirs");
    driver.ok("resolve_conflict", "path", "file", "side", "theirs");
    driver.ok("continue_operation");
    assertThat(box.exists("file")).isFalse();
    assertThat(box.status()).isEmpty();
  }

  @Test
  void abortingIsDestructiveOnlyOnceThereIsHandWork() {
    diverge();
    String before = box.write("other", "edited\n").state();
    merge();
    driver.ok("abort_operation");
    assertThat(box.state()).isEqualTo(before);
    merge();
    box.write("file", "by hand\n");
    driver.fails(ErrorCode.APPROVAL_REQUIRED, "resolve_conflict", "path", "file", "side", "ours");
    driver.fails(ErrorCode.APPROVAL_REQUIRED, "abort_operation");
    assertThat(driver.lastPreview().losses()).singleElement().asString().contains("file");
    Driver.script(box).ok("abort_operation");
    assertThat(box.state()).isEqualTo(before);
    driver.fails(ErrorCode.NO_OPERATION, "abort_operation");
  }

  @Test
  void abortingARebaseNamesAResolutionThatIsAlreadyCommitted() {
    diverge("base\n", "echo main | tee file >other", "echo topic >file");
    box.commit("other", "topic\n", "Change other");
    driver.fails(ErrorCode.CONFLICTS, "rebase_branch", "onto", "main");
    driver.ok("resolve_conflict", "path", "file", "content", "both\n");
    driver.fails(ErrorCode.CONFLICTS, "continue_operation");
    driver.fails(ErrorCode.APPROVAL_REQUIRED, "abort_operation");
    assertThat(driver.lastPreview().losses()).singleElement().asString().contains("on topic");
  }

  @Test
  void abortingARebaseNamesADirectoryThatTookThePlaceOfAFile() {
    diverge("base\n", "echo main >file", "echo topic >file; echo new >added; git add added");
    driver.fails(ErrorCode.CONFLICTS, "rebase_branch", "onto", "main");
    box.sh("rm added; mkdir added; echo mine >added/inner");
    driver.fails(ErrorCode.APPROVAL_REQUIRED, "abort_operation");
    assertThat(driver.lastPreview().losses().toString()).contains("added/inner");
    Driver.script(box).ok("abort_operation");
    assertThat(box.read("added")).isEqualTo("new\n");
    Driver.script(box).ok("undo");
    assertThat(box.read("added/inner")).isEqualTo("mine\n");
  }

  @Test
  void abortingARebaseLosesNothingWhereCommitsWereOnlyReplayed() {
    diverge(
        "1\n2\n3\n",
        "printf 'one\\n2\\n3\\n' >file; echo main >other",
        "printf '1\\n2\\nthree\\n' >file");
    String before = box.commit("other", "topic\n", "Change other").state();
    driver.fails(ErrorCode.CONFLICTS, "rebase_branch", "onto", "main");
    driver.ok("abort_operation");
    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void aCopyThatResolvingLeavesEmptyIsSkipped() {
    diverge();
    driver.fails(ErrorCode.CONFLICTS, "cherry_pick", "ref", "main");
    driver.plan(
        ToolCall.of("resolve_conflict", "path", "file", "side", "ours"),
        ToolCall.of("continue_operation"));
    assertThat(box.repo().operation()).isEmpty();
    assertThat(box.git("rev-list", "--count", "HEAD")).isEqualTo("2");
  }

  @Test
  void aRevertThatConflictsCanBeFinished() {
    diverge();
    box.commit("file", "later\n", "Change it again");
    driver.fails(ErrorCode.CONFLICTS, "revert_commit", "ref", "HEAD~1");
    box.write("file", "by hand\n");
    driver.ok("resolve_conflict", "path", "file");
    driver.ok("continue_operation");
    assertThat(box.git("log", "-1", "--format=%B"))
        .startsWith("Revert \"#7")
        .doesNotContain("Conflicts");
  }

  @Test
  void aConflictingPopCanBeAbortedOrContinued() {
    diverge();
    box.sh(
        "echo stashed >file; echo new >new; git stash -uq; git switch -q main; echo mine >other");
    String before = box.state();
    driver.fails(ErrorCode.CONFLICTS, "stash_pop");
    driver.ok("abort_operation");
    assertThat(box.state()).isEqualTo(before);
    driver.fails(ErrorCode.CONFLICTS, "stash_pop");
    driver.ok("resolve_conflict", "path", "file", "side", "theirs");
    assertThat(box.repo().stashes()).hasSize(1);
    driver.ok("continue_operation");
    assertThat(box.repo().stashes()).isEmpty();
    assertThat(box.status()).containsExactly(" M file", " M other", "?? new");
  }

  @Test
  void conflictsFromGitsOwnPopCanBeLeftToo() {
    diverge();
    box.sh("echo stashed >file; git stash -q; git switch -q main; git stash pop -q || true");
    driver.ok("abort_operation");
    assertThat(box.status()).isEmpty();
    assertThat(box.repo().stashes()).hasSize(1);
  }

  @Test
  void abortingABisectReturnsToTheBranch() {
    diverge();
    box.commit("file", "later\n", "Change it again").git("bisect", "start", "HEAD", "HEAD~2");
    driver.fails(ErrorCode.OPERATION_IN_PROGRESS, "continue_operation");
    driver.ok("abort_operation");
    assertThat(box.branch()).isEqualTo("topic");
  }
}
