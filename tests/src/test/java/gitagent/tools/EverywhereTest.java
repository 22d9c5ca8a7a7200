package gitagent.tools;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.llm.ToolCall;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The everyday tools, in each unusual place that a person may stand. */
class EverywhereTest {
  private static final List<ToolCall> CALLS =
      List.of(
          ToolCall.of("git_status"),
          ToolCall.of("current_branch"),
          ToolCall.of("list_branches"),
          ToolCall.of("stage_files", "paths", "./new.txt"),
          ToolCall.of("get_working_diff"),
          ToolCall.of("unstage_files", "paths", "./new.txt"),
          ToolCall.of("read_file", "path", "./new.txt"),
          ToolCall.of("stash_push", "paths", "./new.txt"),
          ToolCall.of("stash_list"),
          ToolCall.of("stash_pop"),
          ToolCall.of("stage_files", "paths", "./new.txt"),
          ToolCall.of("discard_changes", "path", "./new.txt"),
          ToolCall.of("clean_untracked"),
          ToolCall.of("show_commit_log"),
          ToolCall.of("show_commit", "ref", "HEAD"),
          ToolCall.of("blame", "path", "src/app.py"),
          ToolCall.of("branch_diff", "branch", "main"),
          ToolCall.of("prepare_release"),
          ToolCall.of("create_tag", "name", "v9"),
          ToolCall.of("fetch"),
          ToolCall.of("push"),
          ToolCall.of("create_branch", "name", "side"),
          ToolCall.of("switch_branch", "name", "-"),
          ToolCall.of("delete_branch", "name", "side"));

  @ParameterizedTest
  @CsvSource({
    "subdirectory, ''",
    "linked, ''",
    "detached, push",
    "unborn, stash_push stash_pop show_commit blame branch_diff prepare_release create_tag fetch push switch_branch delete_branch"
  })
  void eachToolWorksOrSaysWhyNot(String place, String refusing, @TempDir Path directory) {
    Sandbox box = stand(place, directory).write("new.txt", "new\n");
    Driver driver = Driver.script(box);
    List<String> refused = new ArrayList<>();
    for (ToolCall call : CALLS) {
      Failure failure = driver.conversation.call(call, driver.channel()).error();
      if (failure != null) {
        assertThat(failure.code())
            .as("%s: %s", call.name(), failure)
            .isIn(ErrorCode.NOT_FOUND, ErrorCode.NOT_ALLOWED);
        refused.add(call.name());
      }
    }
    assertThat(String.join(" ", refused)).isEqualTo(refusing);
    assertThat(box.exists("new.txt")).isFalse();
  }

  private static Sandbox stand(String place, Path directory) {
    if (place.equals("unborn")) {
      return Sandbox.empty(directory);
    }
    Sandbox box = Sandbox.fixture(directory);
    box.sh(
        place.equals("detached")
            ? "git switch -q --detach"
            : "git worktree add -q -b linked ../linked");
    return box.at(place.equals("linked") ? "../linked" : place.equals("detached") ? "." : "src");
  }
}
