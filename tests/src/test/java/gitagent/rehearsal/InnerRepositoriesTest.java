package gitagent.rehearsal;

import static gitagent.rehearsal.Expectations.refused;
import static gitagent.rehearsal.Prediction.runAsPreviewed;
import static gitagent.rehearsal.RandomCall.git;
import static org.assertj.core.api.Assertions.assertThat;

import gitagent.error.ErrorCode;
import gitagent.llm.ToolCall;
import gitagent.loop.RequestReport;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A snapshot cannot hold a submodule or a nested repository, so no step may cost one. */
class InnerRepositoriesTest {
  @TempDir Path dir;

  @Test
  void anEditInASubmoduleSurvivesOrIsNamedWhenGitRecursesIntoIt() {
    Sandbox box = withSubmodule();
    box.git("config", "submodule.recurse", "true");
    box.write("module/lib.txt", "my edit\n");
    for (ToolCall call :
        List.of(
            ToolCall.of("switch_branch", "name", "newer"),
            git("checkout", "newer"),
            ToolCall.of("force_reset", "hash", "HEAD"),
            git("reset", "--hard", "newer"),
            git("restore", "."))) {
      Driver agent = Driver.script(box);
      RequestReport report = agent.plan(call);
      if (!box.read("module/lib.txt").equals("my edit\n")) {
        assertThat(agent.lastPreview().losses())
            .as(call.toString())
            .anyMatch(words -> words.contains("module"));
      }
      if (report.changed()) {
        agent.call("undo");
      }
      assertThat(box.read("module/lib.txt")).as(call.toString()).isEqualTo("my edit\n");
    }
  }

  @Test
  void aSubmoduleThatGitLeavesAloneStopsNothing() {
    Sandbox box = withSubmodule().write("module/lib.txt", "my edit\n");
    runAsPreviewed(box, ToolCall.of("switch_branch", "name", "newer"), git("tag", "v1"));
    assertThat(box.read("module/lib.txt")).isEqualTo("my edit\n");
  }

  @Test
  void editsInARepositoryThatIsOnlyMeantToBeAddedCountOnceItIsCommitted() {
    Sandbox box = Sandbox.empty(dir).commit("a.txt", "one\n", "Start");
    box.sh(
        """
        git switch -qc other; git commit -q --allow-empty -m Other; git switch -q main
        git init -q nested; cd nested; echo own > own.txt; git add .
        git -c user.name=Test -c user.email=test@example.com commit -qm Own; echo more >> own.txt
        cd ..; git add -N nested
        """);
    assertThat(
            refused(
                    box,
                    git("commit", "-a", "-m", "Track the nested library"),
                    git("rebase", "other"))
                .code())
        .isEqualTo(ErrorCode.DIRTY_WORKTREE);
  }

  @Test
  void aSubmoduleIsNeitherMovedNorReplaced() {
    Sandbox box = withSubmodule();
    box.sh(
        """
        git switch -qc flat; git rm -q --cached module; mv module ..; echo file > module
        git add module; git commit -qm Flatten; git switch -q main; rmdir module; mv ../module .
        """);
    notAllowed(box, git("mv", "module", "elsewhere"));
    notAllowed(box, ToolCall.of("force_reset", "hash", "flat"));
    notAllowed(box, git("checkout", "-f", "flat"));
  }

  @Test
  void aNestedRepositoryInPlaceOfATrackedLinkIsNeverRemoved() {
    Sandbox box = Sandbox.empty(dir).commit("a.txt", "a\n", "Add a");
    box.sh(
        """
        ln -s a.txt lib; git add lib; git commit -qm 'Add lib'; rm lib; echo edit >> a.txt
        git init -q lib; cd lib; echo own > own.txt; git add .; git commit -qm Own
        """);
    notAllowed(box, git("stash"));
    notAllowed(box, ToolCall.of("force_reset", "hash", "HEAD"));
    notAllowed(box, git("checkout", "HEAD", "--", "lib"));
    notAllowed(box, git("tag", "v1"), git("reset", "--hard"));
    assertThat(box.at("lib").git("log", "--format=%s")).isEqualTo("Own");
  }

  @Test
  void aNestedRepositoryDeepInADirectoryIsNeitherMovedNorRemoved() {
    Sandbox box = Sandbox.empty(dir).commit("vendor", "a file\n", "Add a file");
    box.sh(
        """
        git config agent.rehearsalFiles 0; git branch file
        git rm -q vendor; mkdir vendor; echo list > vendor/list; echo deep > .gitignore
        git add .; git commit -qm 'Make it a directory'; git init -q vendor/deep/lib
        """);
    notAllowed(box, git("mv", "vendor", "third-party"));
    notAllowed(box, git("reset", "--hard", "file"));
  }

  private static void notAllowed(Sandbox box, ToolCall... calls) {
    assertThat(refused(box, calls).code())
        .as(List.of(calls).toString())
        .isEqualTo(ErrorCode.NOT_ALLOWED);
  }

  /** The branch "newer" pins a later commit of the submodule than main does. */
  private Sandbox withSubmodule() {
    Sandbox box = Sandbox.empty(dir);
    box.sh(
        """
        git init -q ../library; cd ../library; echo one > lib.txt; git add .; git commit -qm One
        echo other > other.txt; git add .; git commit -qm Two
        cd ../repo; git -c protocol.file.allow=always submodule -q add ../library module
        git -C module checkout -q HEAD~1; git add .; git commit -qm 'Add the module'
        git switch -qc newer; git -C module checkout -q main; git commit -qam 'Move the module on'
        git switch -q main; git submodule -q update
        """);
    return box;
  }
}
