package gitagent.cli.web;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.git.Commit;
import gitagent.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

@InChromium
class HistoryActionsBrowserTest {
  @TempDir Path directory;

  @Test
  void aNewMessageOutlastsADeclineEscapeAndARewriteFromOutside() throws IOException {
    Sandbox box = Sandbox.empty(directory).commit("a", "a\n", "A");
    box.commit("b", "b\n", "Two\nlines\n\nAcked-by: Bob <bob@example.com>").commit("c", "c\n", "C");
    try (Page page = new Page(box)) {
      start(page, "Two lines", "reword");
      assertThat(page.texts(".history-form textarea"))
          .containsExactly("Two\nlines\n\nAcked-by: Bob <bob@example.com>");
      page.fill(".history-form textarea", "Add b\n\n# Why: a/b");
      page.click(".history-form [type=submit]");
      page.click(".question.approve [data-answer=no]");
      page.awaitIdle();
      box.commit("d", "d\n", "D");
      page.awaitText("#history .subject", "D");
      page.click(".history-form [type=submit]");
      page.awaitText(".question.approve", "Approve");

      // Escape closes the form, and leaves the card waiting.
      page.click(".history-form textarea");
      page.type(Keys.ESCAPE);
      page.awaitNone(".history-form");
      page.type(Keys.ENTER);
      page.awaitText(".history-form textarea", "# Why: a/b");
      page.approve();
      assertThat(box.git("log", "-1", "--format=%B", "HEAD~2")).isEqualTo("Add b\n\n# Why: a/b");
      page.awaitNone(".history-form");

      start(page, "D", "reword");
      page.fill(".history-form textarea", "Half a thought");
      box.git("commit", "-q", "--amend", "-m", "Amended");
      page.awaitText(".commits > .warning", "no longer has");
      page.type(" more");
      assertThat(page.texts(".history-form textarea")).containsExactly("Half a thought more");
    }
  }

  @Test
  void commitsAreReorderedSquashedMovedAwayPickedAndReverted() throws IOException {
    Sandbox box = Sandbox.empty(directory);
    List.of("A", "B", "C", "D", "E").forEach(name -> box.commit(name, name, name));
    try (Page page = new Page(box)) {
      start(page, "E", "move");
      page.click(".history-form option", " D");
      submit(page);
      assertThat(subjects(box)).containsExactly("D", "E", "C", "B", "A");

      start(page, "C", "squash_into_parent");
      page.type("BC");
      submit(page);
      start(page, "E", "squash_with_newer");
      page.type("ED");
      submit(page);
      assertThat(subjects(box)).containsExactly("ED", "BC", "A");

      start(page, "BC", "move");
      page.fill(".history-form input", "topic/bc");
      submit(page);
      assertThat(subjects(box)).containsExactly("ED", "A");

      // The commit is the same one, so it is still open, and its offers follow its new place.
      page.click("[data-key=cherry_pick]");
      page.approve();
      start(page, "ED", "revert");
      page.approve();
      assertThat(subjects(box)).containsExactly("Revert \"ED\"", "BC", "ED", "A");
      assertThat(box.git("ls-files").lines()).containsExactly("A", "B", "C");
    }
  }

  @Test
  void aBranchAndATagOfOneNameAreMadeAndEachIsHandledByItsOwnLabel() throws IOException {
    Sandbox box = Sandbox.empty(directory).commit("a", "a\n", "A").commit("b", "b\n", "B");
    try (Page page = new Page(box)) {
      start(page, "A", "branch");
      page.type("x");
      page.browser.executeCdpCommand(
          "Input.imeSetComposition", Map.of("text", "fen", "selectionStart", 3, "selectionEnd", 3));
      page.browser.executeCdpCommand(
          "Input.dispatchKeyEvent",
          Map.of("type", "keyDown", "key", "Enter", "text", "\r", "windowsVirtualKeyCode", 13));
      page.fill(".history-form input[type=text]", "分支");
      page.type(Keys.ENTER);
      page.approve();
      assertThat(page.texts("#log .request")).hasSize(1);
      assertThat(box.branch()).isEqualTo("分支");
      start(page, "B", "tag");
      page.type("分支");
      submit(page);
      box.commit("c", "c\n", "Only here");

      page.click("[aria-label='tag 分支']");
      page.click(".ref-menu [data-key=merge]");
      page.approve();
      assertThat(box.git("rev-parse", "HEAD^2")).isEqualTo(box.git("rev-parse", "main"));
      page.click("[aria-label='branch main']");
      page.click(".ref-menu [data-key=switch]");
      page.approve();
      page.click(".ref.heads[aria-label='branch 分支']");
      page.click(".ref-menu [data-key=delete_unmerged]");
      page.click(".question.approve [data-answer=yes]");
      page.awaitText(".question.loss", "Only here");
      page.click(".ref-menu strong");
      page.type(Keys.ESCAPE);
      page.awaitNone(".ref-menu");
      page.click(".question.loss [data-answer=yes]");
      page.awaitIdle();
      assertThat(box.repo().refs().keySet())
          .contains("refs/tags/分支")
          .doesNotContain("refs/heads/分支");
      assertThat(box.branch()).isEqualTo("main");
    }
  }

  /**
   * Opens the commit of that subject, once the page shows the branch as it is, and picks an action.
   */
  private static void start(Page page, String subject, String action) {
    page.click("#tab-history");
    List<String> hashes =
        page.server.get("/api/graph").json().path("commits").findValuesAsText("hash");
    page.await(
        "fresh list",
        () ->
            page.texts(".commit-summary code")
                .equals(hashes.stream().map(Commit::abbreviate).toList()));
    String row = ".commit:has(.subject[title='" + subject + "']) ";
    page.click(row + ".subject");
    page.click(row + "[data-key=" + action + "]");
  }

  private static void submit(Page page) {
    page.click(".history-form [type=submit]");
    page.approve();
    page.awaitNone(".history-form");
  }

  private static List<String> subjects(Sandbox box) {
    return box.git("log", "--format=%s").lines().toList();
  }
}
