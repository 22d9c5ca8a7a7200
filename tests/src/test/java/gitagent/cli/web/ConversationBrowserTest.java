package gitagent.cli.web;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WindowType;

@InChromium
class ConversationBrowserTest {
  private static final String APPROVE = ".question.approve [data-answer=yes]";

  @TempDir Path directory;

  @Test
  void typingGoesOnWhenACardAppearsAndWordsAnswerIt() throws IOException {
    Sandbox box = Sandbox.fixture(directory);
    try (Page page = new Page(box)) {
      page.ask("stage notes.txt");
      page.awaitInView(APPROVE);
      page.type("OK, go ahead!", Keys.ENTER);
      page.awaitText("#log .done", "Staged notes.txt");

      // A button's card has the focus, and passes letters on. A loss takes more than a word.
      String before = box.state();
      page.click("[aria-label='Discard src/app.py']");
      page.awaitInView(APPROVE);
      page.type("yes", Keys.ENTER);
      page.awaitInView(".question.loss");
      page.type("yes", Keys.ENTER);
      page.awaitText(".plan .note", "with its buttons");
      page.type("no", Keys.ENTER);
      page.awaitText("#log", "Not approved");
      assertThat(box.state()).isEqualTo(before);

      // A new conversation over a waiting card is idle.
      page.ask("stash");
      page.awaitInView(APPROVE);
      page.click("#clear");
      page.awaitNone("#log > *, #stop:not([hidden]), #activity:not([hidden])");
      assertThat(box.state()).isEqualTo(before);
    }
  }

  @Test
  void alwaysApproveShowsInTheHeaderAndIsTurnedOffThere() throws IOException {
    Sandbox box = Sandbox.fixture(directory);
    try (Page page = new Page(box)) {
      page.ask("stage notes.txt");
      page.click("[data-answer=always]");
      page.awaitText("header .unasked", "Always approving");
      page.awaitIdle();
      page.ask("unstage notes.txt");
      page.awaitText("#log .done", "Unstaged notes.txt");
      page.awaitIdle();

      page.click("header .unasked button");
      page.awaitNone("header .unasked");
      page.ask("stage notes.txt");
      page.awaitInView(APPROVE);
      assertThat(box.status()).contains("?? notes.txt");
    }
  }

  @Test
  void aStalePlanGivesWayToOneInViewThatSaysWhy() throws IOException {
    Sandbox box = Sandbox.fixture(directory);
    for (int file = 0; file < 30; file++) {
      box.write("new" + file + ".txt", "line\n");
    }
    try (Page page = new Page(box)) {
      page.resize(390);
      page.ask("commit everything as \"Add files\" and push");
      page.awaitInView(APPROVE);
      page.awaitInView(".plan button.rest");
      box.write("notes.txt", "changed meanwhile\n");
      page.click(APPROVE);
      page.awaitInView(".plan .reason");
      page.awaitInView(APPROVE);
      assertThat(page.texts("#log").get(0))
          .contains("Out of date", "repository had changed")
          .doesNotContain("Not approved");
      assertThat(box.git("log", "-1", "--format=%s")).doesNotContain("Add files");

      page.approve();
      assertThat(box.git("show", "origin/feature/login:notes.txt")).contains("changed meanwhile");
      assertThat(page.browser.executeScript("return document.documentElement.scrollWidth"))
          .isEqualTo(390L);
    }
  }

  @Test
  void otherReadingsAndHelpAreButtons() throws IOException {
    Sandbox box = Sandbox.fixture(directory);
    try (Page page = new Page(box)) {
      page.ask("get rid of the stuff in app.py somehow");
      page.awaitInView(APPROVE);
      String other = page.texts(".readings button").get(0);
      page.click(".readings button");
      page.awaitText("#log .request", other);
      page.awaitText("#log .reply", "I read this as: " + other);
      page.ask("no");
      page.awaitIdle();

      box.sh("git stash -qu");
      page.awaitText("#suggestions", "pop the stash");
      page.ask("help");
      page.click(".help button", "pop the stash");
      page.approve();
      assertThat(box.status()).contains("?? notes.txt");
    }
  }

  @Test
  void eightTabsAllWorkAndAnOldAddressSaysWhatToDo() throws IOException {
    Sandbox box = Sandbox.fixture(directory);
    try (Page page = new Page(box)) {
      String first = page.browser.getWindowHandle();
      for (int tab = 1; tab < 8; tab++) {
        page.browser.switchTo().newWindow(WindowType.WINDOW).get(page.server.url.toString());
        page.awaitText("#branch", "feature/login");
      }
      page.ask("stage notes.txt");
      page.browser.switchTo().window(first);
      page.approve();
      assertThat(box.status()).contains("A  notes.txt");

      page.server.close();
      page.awaitText("#offline", "does not answer");
      try (Served again = new Served(box, page.server.url.getPort())) {
        page.awaitText("#offline", "started again");
        page.browser.navigate().refresh();
        page.awaitText("body", "prints a new address");
        page.browser.get(again.url.toString());
        page.awaitText("#branch", "feature/login");
      }
    }
  }
}
