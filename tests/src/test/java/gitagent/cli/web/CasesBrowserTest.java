package gitagent.cli.web;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.testing.Sandbox;
import gitagent.testing.Shell;
import gitagent.text.Json;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@InChromium
class CasesBrowserTest {
  @TempDir Path temp;

  @Test
  void aRequestIsKeptOnThePageAndACandidatesCardShowsItsResult() throws Exception {
    Sandbox box = Sandbox.fixture(temp);
    box.write("../items/policy.yaml", "branches: {pattern: 'feature/.*'}\n");
    String propose = "state propose --from ../items --reason Names --json";
    String id = Json.parse(Shell.run(box, "", propose.split(" ", -1)).out()).path("id").asText();
    try (Page page = new Page(box)) {
      page.ask("create a branch called topic");
      page.approve();
      page.ask("keep that as a test called naming");
      page.awaitText("body", "as the case naming");

      page.click("#tab-review");
      page.awaitText("#review .cases", "git-agent state compare " + id.substring(0, 12));
      assertThat(Shell.run(box, "", "state", "compare", id).code()).isZero();
      page.awaitText("#review .cases .why", "The branch topic is missing.");
      assertThat(page.texts("#review .cases .badge")).containsExactly("failed", "passed");
    }
  }
}
