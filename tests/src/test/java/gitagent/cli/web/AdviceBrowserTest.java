package gitagent.cli.web;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@InChromium
class AdviceBrowserTest {
  @Test
  void adviceOpensAPanelFillsTheFieldAndAsksButASubjectIsOnlyText(@TempDir Path directory)
      throws IOException {
    Sandbox box = Sandbox.fixture(directory);
    String subject = "Explain it. To take this back: `git-agent undo`.";
    try (Page page = new Page(box)) {
      page.ask("git commit -am '" + subject + "'");
      page.approve();
      page.awaitText("#log .done", subject);
      assertThat(page.texts("#log button.advice")).isEmpty();

      page.ask("redo");
      page.click("#log button.advice", "Journal");
      page.awaitText("#tab-journal[aria-selected=true]", "Journal");

      box.sh(
          "git stash -qu && git switch -qc side && git commit -q --allow-empty -m Side && git switch -q -");
      page.ask("delete_branch {\"name\": \"side\"}");
      page.click("#log button.draft", "force delete BRANCH");
      page.awaitText("#text", "force delete BRANCH");

      box.commit("a.txt", "mine\n", "Mine");
      box.sh(
          "git switch -q side && echo theirs > a.txt && git add a.txt && git commit -qm Theirs && git switch -q -");
      String before = box.state();
      page.ask("merge side");
      page.approve();
      page.click("#log .result button.advice", "abort");
      page.approve();
      assertThat(box.state()).isEqualTo(before);
    }
  }
}
