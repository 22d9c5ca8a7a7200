package gitagent.rehearsal;

import static gitagent.rehearsal.Expectations.dryRun;
import static gitagent.rehearsal.Expectations.refused;
import static gitagent.rehearsal.Prediction.runAsPreviewed;
import static gitagent.rehearsal.RandomCall.git;
import static org.assertj.core.api.Assertions.assertThat;

import gitagent.contract.Preview;
import gitagent.error.ErrorCode;
import gitagent.llm.ToolCall;
import gitagent.loop.RequestReport;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A preview shows what will really happen, in its later steps as much as in its first. */
@Tag("slow")
class ExactPreviewTest {
  @TempDir Path dir;

  @Test
  void aCommitLaterInAPlanShowsEveryFileThatItTakes() {
    Sandbox box = Sandbox.fixture(dir);
    for (Preview preview :
        List.of(
            dryRun(
                box,
                ToolCall.of("stage_files", "paths", List.of("src/app.py")),
                ToolCall.of("commit_changes", "message", "Trim the name"),
                ToolCall.of("push")),
            dryRun(
                box,
                git("add", "src/app.py"),
                git("commit", "-m", "Trim the name"),
                git("push")))) {
      assertThat(shown(preview, 1)).contains("README.md", "src/app.py").doesNotContain("notes.txt");
      assertThat(shown(preview, 2)).contains("Trim", "wip");
    }
  }

  @Test
  void aLaterStepShowsTheCommandsThatItWouldShowAsTheFirst() {
    Sandbox box = Sandbox.fixture(dir.resolve("edited"));
    Sandbox stashed = Sandbox.fixture(dir.resolve("stashed"));
    stashed.git("stash", "-u");
    for (ToolCall call :
        List.of(
            ToolCall.of("reword_commit", "ref", "HEAD~2", "message", "x y z"),
            ToolCall.of("drop_commit", "ref", "HEAD~1"),
            git("rebase", "origin/main"))) {
      assertThat(commands(dryRun(box, ToolCall.of("stash_push"), call), 1))
          .isEqualTo(commands(dryRun(stashed, call), 0));
    }
    runAsPreviewed(
        box,
        ToolCall.of("stash_push"),
        ToolCall.of("reword_commit", "ref", "HEAD~2", "message", "x y z"));
  }

  @Test
  void aStagedEmptyFileThatBecomesIntentToAddShowsAsAChangeInTheIndex() {
    Sandbox box = Sandbox.empty(dir).commit("a.txt", "base\n", "Start");
    box.sh("touch empty.txt; git add empty.txt");
    assertThat(shown(dryRun(box, git("reset", "-N")), 0))
        .contains("changes in the index: empty.txt");
    runAsPreviewed(box, git("reset", "-N"));
  }

  @Test
  void aConflictInALaterStepIsForetoldAndThePlanRunsUpToIt() {
    Sandbox box = Sandbox.empty(dir).commit("a.txt", "base\n", "Start");
    box.sh(
        """
        git switch -qc left; echo left > a.txt; git commit -qam Left
        git switch -qc right main; echo right > a.txt; git commit -qam Right; git switch -q main
        """);
    for (ToolCall call :
        List.of(
            ToolCall.of("merge_branch", "target", "right"),
            git("merge", "right"),
            ToolCall.of("rebase_branch", "onto", "right"),
            git("cherry-pick", "right"))) {
      RequestReport report =
          runAsPreviewed(box, ToolCall.of("switch_branch", "name", "left"), call, git("tag", "v1"));
      assertThat(codes(report)).containsExactly(null, ErrorCode.CONFLICTS, ErrorCode.SKIPPED);
      Driver.script(box).ok("undo");
    }
  }

  @Test
  void aPlanThatWillFailSaysSoBeforeAnythingRuns() {
    Sandbox box = Sandbox.fixture(dir);
    Observation before = Observation.of(box);
    ToolCall tag = ToolCall.of("create_tag", "name", "v2");
    Map<ErrorCode, List<ToolCall>> plans =
        Map.of(
            ErrorCode.NOT_FOUND, List.of(tag, ToolCall.of("switch_branch", "name", "nosuch")),
            ErrorCode.ALREADY_EXISTS, List.of(git("tag", "v2"), tag),
            ErrorCode.NOTHING_TO_COMMIT,
                List.of(
                    ToolCall.of("stash_push"),
                    ToolCall.of("commit_changes", "message", "Commit the rest")),
            ErrorCode.GIT_FAILED,
                List.of(git("mv", "config.ini", "app.ini"), git("mv", "README.md", "app.ini")));
    plans.forEach(
        (code, calls) -> {
          for (Driver agent : List.of(Driver.script(box), Driver.script(box).dryRun())) {
            RequestReport report = agent.plan(calls.toArray(ToolCall[]::new));
            assertThat(codes(report)).containsExactly(ErrorCode.SKIPPED, code);
            assertThat(report.exitCode()).isEqualTo(1);
          }
          Expectations.unchanged(box, before, calls.toString());
        });
  }

  @Test
  void aStepMayNeedWhatAnEarlierOneMakes() {
    Sandbox box = Sandbox.fixture(dir);
    RequestReport report =
        runAsPreviewed(
            box,
            git("branch", "made", "main"),
            ToolCall.of("stash_push"),
            ToolCall.of("switch_branch", "name", "made"),
            ToolCall.of("stash_pop"),
            ToolCall.of("commit_changes", "message", "Describe the login", "all", true),
            ToolCall.of("create_tag", "name", "v2", "message", "Release 2"));
    assertThat(report.error()).isNull();
  }

  @Test
  void aChangeToHistoryShowsAGraphOfTheResult() {
    Sandbox box = Sandbox.fixture(dir);
    box.git("stash", "-u");
    Map.of(
            ToolCall.of("rebase_branch", "onto", "origin/main"), "wip",
            git("merge", "old-experiment"), "Merge branch",
            ToolCall.of("squash_commits", "count", 2, "message", "Test the login"),
                "Test the login",
            git("reset", "--hard", "HEAD~1"), "Add login tests")
        .forEach(
            (call, tip) ->
                assertThat(
                        dryRun(box, call).steps().stream().flatMap(step -> step.detail().lines()))
                    .as(call.toString())
                    .anyMatch(line -> line.contains("*") && line.contains(tip)));
  }

  @Test
  void theFirstCommitOfAShallowCloneIsNeitherRevertedNorRewritten() {
    Sandbox box = Sandbox.fixture(dir);
    box.sh("git clone -q --depth 1 \"file://$PWD/../origin.git\" ../shallow");
    Sandbox clone = box.at("../shallow");
    for (ToolCall call :
        List.of(
            ToolCall.of("revert_commit", "ref", "HEAD"),
            git("revert", "--no-edit", "HEAD"),
            ToolCall.of("reword_commit", "ref", "HEAD", "message", "Use other words"),
            git("commit", "--amend", "-m", "Use other words"))) {
      assertThat(refused(clone, call)).as(call.toString()).hasMessageContaining("shallow");
    }
    clone.commit("new.txt", "new\n", "Add a file");
    assertThat(
            refused(clone, ToolCall.of("squash_commits", "count", 2, "message", "Add both files")))
        .hasMessageContaining("shallow");
    Driver.script(clone).ok("revert_commit", "ref", "HEAD");
  }

  @Test
  void anAbsolutePathMayLeadThroughALinkedFolder() {
    Sandbox box = Sandbox.fixture(dir);
    box.sh("ln -s work ../../linked");
    String root = box.base + "/linked/repo/";
    Driver agent = Driver.script(box);
    agent.ok("stage_files", "paths", List.of(root + "notes.txt"));
    agent.ok("run_git", "args", List.of("add", root + "src/app.py"));
    agent.ok("discard_changes", "path", root + "README.md");
    assertThat(box.status()).containsExactly("A  notes.txt", "M  src/app.py");
    assertThat(agent.ok("read_file", "path", root + "config.ini").toString()).contains("debug");
    assertThat(agent.call("read_file", "path", root + "../origin.git/HEAD").ok()).isFalse();
  }

  private static List<ErrorCode> codes(RequestReport report) {
    return report.results().stream().map(r -> r.ok() ? null : r.error().code()).toList();
  }

  private static String shown(Preview preview, int call) {
    return preview.items().get(call).plan().steps().stream()
        .map(step -> step.words() + "\n" + step.detail())
        .collect(Collectors.joining("\n"));
  }

  /** Without ids, since those of new commits hold the time. */
  private static List<String> commands(Preview preview, int call) {
    return preview.items().get(call).plan().steps().stream()
        .flatMap(step -> step.action().commands().stream())
        .map(command -> command.replaceAll("\\b[0-9a-f]{7,}\\b", "ID"))
        .toList();
  }
}
