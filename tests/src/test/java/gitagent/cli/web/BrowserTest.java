package gitagent.cli.web;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

@InChromium
class BrowserTest {
  private static final String MARKUP = "<img src=x onerror=alert(1)>";

  @TempDir Path directory;

  @Test
  void aPersonAsksApprovesAndUndoesAndMarkupStaysText() throws IOException {
    Sandbox box = Sandbox.fixture(directory);
    box.git("switch", "-q", "-c", "<b>bold</b>");
    box.commit("page.html", MARKUP + "\n", MARKUP).write(MARKUP, MARKUP + "\n");
    String before = box.state();
    try (Page page = new Page(box)) {
      page.awaitText("#branch", "<b>bold</b>");
      page.awaitText("#changes .path", MARKUP);
      page.awaitText("#changes .line.add", MARKUP);

      // By keyboard alone. Enter on the new card agrees to nothing; Tab reaches Approve.
      page.type("stash", Keys.ENTER);
      page.awaitText(".plan", "Approve");
      page.type(Keys.ENTER);
      assertThat(box.state()).isEqualTo(before);
      page.type(Keys.TAB, Keys.ENTER);
      page.awaitText("#log > button", "Undo this");
      page.awaitText("#changes", "Nothing to commit");
      assertThat(box.status()).isEmpty();

      page.click("#tab-history");
      page.awaitText("#history .subject", MARKUP);
      page.click("#tab-journal");
      page.click("#journal .entry button");
      page.click("[data-answer=yes]");
      page.awaitText("#journal", "undone");
      page.awaitText("#log > button", "Redo");
      assertThat(box.state()).isEqualTo(before);

      // The second step of a destructive plan survives a reload, and Escape declines it.
      page.click("#tab-changes");
      page.click("[aria-label='Discard src/app.py']");
      page.click("[data-answer=yes]");
      page.awaitText(".question.loss", "src/app.py");
      page.browser.navigate().refresh();
      page.awaitText(".question.loss", "src/app.py");
      page.type(Keys.ESCAPE);
      page.awaitText("#log", "Not approved");
      assertThat(box.state()).isEqualTo(before);

      // A team's script is shown whole, and takes a second step.
      box.write(".git-agent/scripts/lint", "#!/bin/sh\necho '" + MARKUP + "'\n");
      box.sh("chmod +x .git-agent/scripts/lint && git add .git-agent && git commit -qm Share");
      page.click("#tab-review");
      page.awaitText("#review .line.add", MARKUP);
      page.click("#review button.primary");
      page.click("#review button.danger");
      page.awaitText("#review .done", "Accepted");

      assertThat(page.texts("main img, #branch b")).isEmpty();
    }
  }
}
