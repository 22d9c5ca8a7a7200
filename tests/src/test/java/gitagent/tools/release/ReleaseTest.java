package gitagent.tools.release;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.error.ErrorCode;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReleaseTest {
  @Test
  void theWeightiestCommitChoosesTheVersion(@TempDir Path directory) {
    Sandbox box = Sandbox.empty(directory).commit("a", "1", "chore: start");
    Driver driver = Driver.script(box);
    assertThat(driver.ok("prepare_release").path("version").asText()).isEqualTo("v0.1.0");
    driver.ok("create_tag", "name", "v1.2.3");
    driver.fails(ErrorCode.ALREADY_EXISTS, "create_tag", "name", "v1.2.3");
    assertThat(driver.ok("prepare_release").path("commits").asInt()).isZero();
    List<String> versions = new ArrayList<>();
    for (String message :
        List.of(
            "fix(api): stop a leak",
            "Add export",
            "refactor: rename\n\nBREAKING CHANGE: new names")) {
      box.commit("a", message, message);
      versions.add(driver.ok("prepare_release").path("version").asText());
    }
    assertThat(versions).containsExactly("v1.2.4", "v1.3.0", "v2.0.0");
    assertThat(driver.ok("prepare_release", "version", "v3").path("notes").asText())
        .containsSubsequence(
            "## v3",
            "Breaking",
            "- rename",
            "Features",
            "- Add export",
            "Fixes",
            "- api: stop a leak")
        .doesNotContain("start");
    assertThat(box.git("tag")).isEqualTo("v1.2.3");
  }
}
