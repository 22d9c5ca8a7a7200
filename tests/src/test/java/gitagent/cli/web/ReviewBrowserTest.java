package gitagent.cli.web;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.testing.Sandbox;
import gitagent.testing.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@InChromium
class ReviewBrowserTest {

  @Test
  void eachMoveShowsItsListAndThenDoesThat(@TempDir Path directory) throws IOException {
    Sandbox box = Sandbox.fixture(directory);
    Shell.run(box, "remember that we like A\nremember that we like B\nremember that we like C\n");
    Supplier<String> inForce = () -> Shell.run(box, "", "state", "show").out();
    try (Page page = new Page(box)) {
      page.click("#tab-review");
      page.click("#review summary", "like A");
      page.click("#review button", "Go to this version");
      page.awaitText("#review .listing", "like C");
      assertThat(page.texts("#review .listing .words")).containsExactly("we like B", "we like C");
      assertThat(inForce.get()).contains("like B");
      page.click("#review button.primary", "Go to this version");

      page.click("#review summary", "Roll back to");
      page.click("#review button", "Roll back");
      page.awaitText("#review .listing .added", "added");
      page.click("#review button.primary", "Roll back");
      page.await("both rollbacks", () -> page.texts("#review summary").size() == 5);

      page.click("#review summary", "like B");
      page.click("#review button", "Take back only this");
      page.click("#review button.primary", "Take back only this");
      page.awaitText("#review summary", "Revert");
      assertThat(inForce.get()).contains("like A", "like C").doesNotContain("like B");
    }
  }
}
