package gitagent.cli.web;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;

@InChromium
class ChangesBrowserTest {
  @TempDir Path directory;

  @Test
  void aPersonTakesAFileApartByHunkAndLine() throws IOException {
    Sandbox box = Sandbox.empty(directory);
    box.sh(
        "seq 1 40 > n; git add n; git commit -qm Start; sed -i 's/^3$/three/; s/^4$/four/; s/^30$/thirty/' n");
    try (Page page = new Page(box)) {
      // A selection outlives an edit to another hunk, although its line numbers change.
      page.click(".unstaged .line.del", "30");
      box.sh("sed -i '1i zero' n");
      page.browser.executeScript("dispatchEvent(new Event('focus'))");
      page.awaitText(".unstaged .line.add", "zero");
      page.click("[aria-label='Stage the selected lines of n']");
      page.approve();
      assertThat(changed(box, "--cached")).containsExactly("-30");

      page.awaitText(".staged .line.del", "30");
      page.click("[aria-label='Unstage hunk 1 of n']");
      page.approve();
      page.awaitText(".unstaged .line.del", "30");
      page.awaitNone(".staged .file");

      page.click(".unstaged .line.del", "3");
      WebElement four = page.browser.findElements(By.cssSelector(".unstaged .line.add")).get(2);
      new Actions(page.browser).keyDown(Keys.SHIFT).click(four).keyUp(Keys.SHIFT).perform();
      page.awaitText(".picked", "4 lines selected");
      page.type(Keys.ESCAPE, Keys.ARROW_UP, Keys.SPACE, Keys.HOME, Keys.SPACE);
      page.click("[aria-label='Discard the selected lines of n']");
      page.approveLoss();
      assertThat(changed(box)).containsExactly("-3", "-4", "+four", "-30", "+thirty");

      page.await("the new diff", () -> page.texts(".unstaged .line.add").size() == 2);
      page.click("[aria-label='Stage hunk 2 of n']");
      page.approve();
      page.awaitText(".staged .line.add", "thirty");
      page.await("the new diff", () -> page.texts(".unstaged .line.add").size() == 1);
      page.click("[aria-label='Discard n']");
      page.approveLoss();
    }
    assertThat(changed(box, "--cached")).containsExactly("-30", "+thirty");
    assertThat(box.status()).containsExactly("M  n");
  }

  @Test
  void aPersonSortsOutNewAndMovedFilesAndAStash() throws IOException {
    Sandbox box = Sandbox.empty(directory);
    box.sh(
        """
        seq 1 30 > old; echo x > run; git add .; git commit -qm Start
        mkdir new; mv old new/moved; : > new/empty; printf '\\0' > new/junk; chmod +x run
        """);
    // The server stands in a subfolder that has a file of the same name as one at the root.
    box.commit("sub/run", "other\n", "Add another");
    try (Page page = new Page(box.at("sub"))) {
      page.awaitText(".unstaged summary", "old → new/moved");
      for (String mark : List.of("empty file", "binary file", "made executable")) {
        page.awaitText(".unstaged .marks", mark);
      }
      page.click("[aria-label='Discard new/junk']");
      page.approveLoss();
      page.click(".unstaged h3 button", "Stage all");
      page.approve();
      page.awaitText(".staged summary", "old → new/moved");
      page.click("[aria-label='Unstage run']");
      page.approve();

      page.click("#stash");
      page.approve();
      page.click(".stashes summary");
      page.awaitText(".stashes .line.name", "new/emptyaddedempty file");
      page.awaitText(".stashes .line.name", "new/movedrenamed from old");
      page.click(".stashes button", "Pop");
      page.approve();
      assertThat(box.status()).containsExactly("A  new/empty", "R  old -> new/moved", " M run");
      page.click(".staged h3 button", "Unstage all");
      page.approve();
    }
    assertThat(box.status()).containsExactly(" D old", " M run", "?? new/empty", "?? new/moved");
  }

  private static List<String> changed(Sandbox box, String... options) {
    return box.sh("git diff " + String.join(" ", options))
        .lines()
        .filter(line -> line.matches("[-+]\\w+"))
        .toList();
  }
}
