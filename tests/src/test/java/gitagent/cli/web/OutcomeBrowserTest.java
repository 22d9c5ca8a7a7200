package gitagent.cli.web;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@InChromium
class OutcomeBrowserTest {
  @TempDir Path directory;

  @Test
  void aCardShowsTheGraphAndWhatIsCommittedAndThenWhatIsLost() throws IOException {
    Sandbox box = Sandbox.fixture(directory);
    String start = box.git("rev-parse", "HEAD");
    try (Page page = new Page(box)) {
      page.ask("git commit -m \"Explain the login\"");
      page.awaitText(".sketch.after .only", "feature/loginExplain the login");
      assertThat(page.texts(".sketch.before li")).containsExactly("feature/loginwip");
      page.awaitText(".committed .line.add", "## Login");
      assertThat(page.texts(".plan > ol .detail")).noneMatch(text -> text.contains("HEAD ->"));
      page.approve();

      page.ask("git reset --hard HEAD~1");
      page.awaitText(".sketch.before .only", "Explain the login");
      page.click(".question.approve [data-answer=yes]");
      page.awaitText(".question.loss", "src/app.py");
      page.awaitText(".lost .line.add", "name.strip()");
      page.await(
          "the lost diff and the buttons in view",
          () -> isInView(page, ".lost .detail") && isInView(page, ".question.loss"));
      page.click(".question.loss [data-answer=yes]");
      page.awaitIdle();
    }
    assertThat(box.git("rev-parse", "HEAD")).isEqualTo(start);
    assertThat(box.status()).containsExactly("?? notes.txt");
  }

  private static boolean isInView(Page page, String selector) {
    return (Boolean)
        page.browser.executeScript(
            """
        const box = document.querySelector(arguments[0]).getBoundingClientRect();
        const view = document.getElementById('scroller').getBoundingClientRect();
        return box.top >= view.top && box.bottom <= view.bottom + 1;""",
            selector);
  }
}
