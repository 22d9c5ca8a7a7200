package gitagent.tools.undo;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.error.ErrorCode;
import gitagent.guard.Consent;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FindLostWorkTest {
  @TempDir Path dir;

  @Test
  void whatWasLostOutsideIsFoundAndRescuedOntoNewBranches() {
    Sandbox box = Sandbox.fixture(dir);
    Driver agent = Driver.script(box).level(Consent.Level.READS);
    assertThat(agent.ok("find_lost_work").path("lost")).isEmpty();
    box.sh(
        """
        git stash -q -u -m halfway; git stash drop -q; git branch -qD old-experiment
        echo only ever staged > draft; git add draft; git reset -q --hard HEAD~2
        """);
    assertThat(agent.ok("find_lost_work").path("lost").findValuesAsText("kind"))
        .containsExactlyInAnyOrder("commit", "commit", "stash", "file");
    assertThat(agent.ok("find_lost_work", "search", "OLD-experiment").at("/lost/0/words").asText())
        .isEqualTo("Try a cache");
    agent.fails(ErrorCode.APPROVAL_REQUIRED, "find_lost_work", "rescue", "latest");

    agent.level(Consent.Level.WRITES);
    agent.ok("find_lost_work", "search", "cache.py", "branch", "cache");
    agent.ok("find_lost_work", "search", "session expiry", "branch", "edits");
    String file =
        agent
            .ok("find_lost_work", "search", "ever staged", "rescue", "latest")
            .path("branch")
            .asText();
    assertThat(
            box.git(
                "show",
                "cache:src/cache.py",
                "edits:notes.txt",
                "edits:src/app.py",
                file + ":" + file.replace('/', '-')))
        .contains("CACHE", "session expiry", "strip()", "only ever staged");
    assertThat(box.status()).isEmpty();
    assertThat(box.branch()).isEqualTo("feature/login");
    agent.fails(ErrorCode.NOT_FOUND, "find_lost_work", "search", "cache.py", "rescue", "latest");
  }

  @Test
  void commitsDroppedByAResetAreFoundWhileOnlyAStashOrASnapshotHoldsThem() {
    Sandbox box = Sandbox.fixture(dir);
    Driver agent = Driver.script(box);
    String id = agent.call("discard_changes", "path", "src/app.py").operation();
    box.sh("git reset -q --hard HEAD~2");
    assertThat(agent.ok("find_lost_work", "search", "login tests").at("/lost/0/words").asText())
        .isEqualTo("wip");
    JsonNode saved = agent.ok("find_lost_work", "search", "name.strip").at("/snapshots/0");
    assertThat(saved.path("operation").asText()).isEqualTo(id);
    assertThat(saved.path("name").asText()).isEqualTo("src/app.py");
  }
}
