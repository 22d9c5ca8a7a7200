package gitagent.cli.web;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

@InChromium
class ConflictsBrowserTest {
  @TempDir Path directory;

  /**
   * Scrolls to a conflict, since the file's footer can cover it, and gives the start of a selector.
   */
  private static String part(Page page, int place) {
    String selector = ".part:nth-child(" + place + ") ";
    page.awaitText(selector, "Conflict");
    page.browser.executeScript(
        "document.querySelector(arguments[0]).scrollIntoView({block: 'center'})", selector);
    return selector;
  }

  @Test
  void aFileIsSettledWithOneCardAndTypedTextOutlivesAllElse() throws IOException {
    Sandbox box = Conflicted.threeConflicts(directory);
    try (Page page = new Page(box)) {
      page.awaitText(".legend", "your branch main");
      page.fill(part(page, 3) + "textarea", "c / 2\n第三");
      page.click("[data-key=apply]");
      page.click("[data-answer=no]");
      page.awaitIdle();

      // Another conflict is settled elsewhere while the person is typing.
      page.click(part(page, 3) + "textarea");
      page.type(Keys.DOWN, Keys.END);
      Driver.script(box).ok("resolve_conflict", "path", "f", "conflict", 1, "take", "theirs");
      page.awaitText(".conflicted .kind", "2 conflicts");
      page.type("行");
      page.browser.navigate().refresh();
      page.awaitText(part(page, 2) + "textarea", "c / 2\n第三行");

      page.click(part(page, 1) + "[data-take=both]");
      page.awaitText(part(page, 1) + "textarea", "my b\ntheir b");
      page.click("[data-key=apply]");
      page.approve();
      page.click(".operation [data-key=continue]");
      page.approve();
      page.awaitNone(".operation");
      assertThat(page.texts(".left-over")).isEmpty();
    }
    assertThat(box.read("f"))
        .isEqualTo(Conflicted.threeLines("their a", "my b\r\ntheir b", "c / 2\r\n第三行"));
    assertThat(box.git("log", "-1", "--format=%P").split(" ")).hasSize(2);
    assertThat(box.status()).isEmpty();
  }

  @Test
  void inARebaseMineIsOwnWorkAndADeletedFileCanBeKept() throws IOException {
    Sandbox box =
        Conflicted.branches(
            directory,
            "echo a > f; echo a > g",
            "echo own > f; echo own >> g",
            "echo base > f; rm g");
    box.sh("! git rebase topic");
    try (Page page = new Page(box)) {
      page.awaitText(".version.mine pre", "own");
      page.awaitText("[data-path=g]", "Your side changed this file, and their side deleted it.");
      page.fill(".part textarea", "an idea");
      page.click("[data-path=g] button", "Keep the file");
      page.approve();
      page.awaitNone("[data-path=g]");
      page.click("[data-path=f] button", "All mine");
      page.approve();
      page.awaitText(".left-over textarea", "an idea");
      page.click(".operation [data-key=continue]");
      page.approve();
      page.click(".left-over button");
      page.awaitNone(".left-over, .operation");
    }
    assertThat(box.git("log", "--format=%s", "main")).isEqualTo("Main\nTopic\nBase");
    assertThat(box.read("f") + box.read("g")).isEqualTo("own\na\nown\n");
  }

  @Test
  void abortBringsParkedWorkBack() throws IOException {
    Sandbox box =
        Conflicted.branches(directory, "echo a > f; echo a > notes", "echo m > f", "echo t > f");
    box.write("notes", "waiting\n");
    Driver.script(box).call("rebase_branch", "onto", "topic");
    try (Page page = new Page(box)) {
      page.awaitText(".operation", "Your uncommitted work in notes is parked.");
      page.awaitText(".operation [data-key=skip]", "Skip this commit");
      page.click(".operation [data-key=abort]");
      page.approve();
    }
    assertThat(box.branch()).isEqualTo("main");
    assertThat(box.read("f") + box.read("notes")).isEqualTo("m\nwaiting\n");
  }

  @Test
  void aBisectIsFinishedWithItsOwnButtons() throws IOException {
    Sandbox box =
        Sandbox.empty(directory)
            .commit("f", "1", "One")
            .commit("f", "2", "Two")
            .commit("f", "3", "Three");
    box.git("bisect", "start", "HEAD", "HEAD~2");
    try (Page page = new Page(box)) {
      page.awaitText(".operation", "Two");
      page.click(".operation [data-key=bad]");
      page.approve();
      page.awaitText(".operation", "This is the first bad commit.");
      page.click(".operation [data-key=abort]");
      page.approve();
    }
    assertThat(box.branch()).isEqualTo("main");
    assertThat(box.exists(".git/BISECT_LOG")).isFalse();
  }
}
