package gitagent.setups;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.llm.ToolCall;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Settings that change only how git prints must change nothing of what a tool finds or does. */
@Tag("slow")
class DisplaySettingsTest {
  private static final String SETTINGS =
      """
      color.ui=always color.diff=always color.status=always color.branch=always column.ui=always
       core.quotePath=true core.pager=false core.commentChar=;
      log.date=relative log.decorate=full log.abbrevCommit=true log.showRoot=false log.follow=true
      log.showSignature=true log.diffMerges=off log.excludeDecoration=refs/remotes/* format.pretty=oneline
      i18n.logOutputEncoding=ISO-8859-1 notes.displayRef=refs/notes/* grep.patternType=perl
      status.short=true status.branch=true status.showStash=true status.aheadBehind=false
      status.renames=copies status.relativePaths=true status.submoduleSummary=true
      diff.noprefix=true diff.mnemonicPrefix=true diff.relative=true diff.external=false
      diff.suppressBlankEmpty=true diff.colorMoved=zebra diff.submodule=log diff.srcPrefix=x/
      blame.showEmail=true blame.date=relative blame.coloring=highlightRecent blame.blankBoundary=true
      blame.markIgnoredLines=true stash.showPatch=true stash.showStat=false merge.verbosity=0 merge.stat=false
      branch.sort=-committerdate tag.sort=-version:refname fetch.output=compact apply.whitespace=error
      """;

  private static final List<ToolCall> DAY =
      List.of(
          ToolCall.of("git_status"),
          ToolCall.of("get_working_diff"),
          ToolCall.of("show_commit_log", "search", "("),
          ToolCall.of("show_commit_log", "path", "src/app.py"),
          ToolCall.of("show_commit_log", "content", "def "),
          ToolCall.of("show_commit", "ref", "HEAD"),
          ToolCall.of("show_commit", "ref", ":/^Initial"),
          ToolCall.of("blame", "path", "README.md"),
          ToolCall.of("list_branches"),
          ToolCall.of("branch_diff", "branch", "main"),
          ToolCall.of("describe_branch"),
          ToolCall.of("stash_push", "message", "Café"),
          ToolCall.of("stash_list"),
          ToolCall.of("stash_pop"),
          ToolCall.of("commit_changes", "all", true),
          ToolCall.of("reword_commit", "ref", "HEAD~1", "message", "Test the café's form"),
          ToolCall.of("squash_commits", "branch", true),
          ToolCall.of("rebase_branch", "onto", "main"),
          ToolCall.of("cherry_pick", "ref", "old-experiment"),
          ToolCall.of("push"),
          ToolCall.of("switch_branch", "name", "main"),
          ToolCall.of("pull"),
          ToolCall.of(
              "merge_branch",
              "target",
              "feature/login",
              "mode",
              "no-ff",
              "message",
              "Take in the login"),
          ToolCall.of("revert_commit", "ref", "HEAD"),
          ToolCall.of("switch_branch", "name", "fix/typo"),
          ToolCall.of("sync"),
          ToolCall.of("delete_branch", "name", "feature/login"),
          ToolCall.of("git_status"));

  @Test
  void aDaysWorkGivesTheSameResults(@TempDir Path temp) {
    Sandbox odd = Sandbox.fixture(temp.resolve("odd"));
    for (String setting : SETTINGS.strip().split("\\s+", -1)) {
      String[] pair = setting.split("=", 2);
      odd.git("config", pair[0], pair[1]);
    }

    assertSameResults(odd, Sandbox.fixture(temp.resolve("plain")));
  }

  @Test
  void soDoesOneWhereATagHasTheNameOfEachBranch(@TempDir Path temp) {
    Sandbox odd = Sandbox.fixture(temp.resolve("odd"));
    odd.sh("for name in main feature/login fix/typo; do git tag $name v1.0.0; done");

    assertSameResults(odd, Sandbox.fixture(temp.resolve("plain")));
  }

  private static void assertSameResults(Sandbox odd, Sandbox plain) {
    List<String> expected = results(plain);
    List<String> actual = results(odd);
    for (int at = 0; at < DAY.size(); at++) {
      assertThat(actual.get(at)).isEqualTo(expected.get(at));
    }
  }

  private static List<String> results(Sandbox box) {
    box.variables.put("GIT_AUTHOR_DATE", "2030-01-01T00:00:00Z");
    box.variables.put("GIT_COMMITTER_DATE", "2030-01-01T00:00:00Z");
    Driver driver = Driver.script(box);
    return DAY.stream()
        .map(call -> driver.conversation.call(call, driver.channel()))
        .map(
            result -> {
              assertThat(result.error()).as(result.tool()).isNull();
              // A result names a branch in full where its short name will not do.
              return result.tool()
                  + " "
                  + result.toJson().path("data").toString().replace("heads/", "");
            })
        .toList();
  }
}
