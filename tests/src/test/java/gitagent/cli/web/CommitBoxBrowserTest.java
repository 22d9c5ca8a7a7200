package gitagent.cli.web;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.testing.ModelServer;
import gitagent.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

@InChromium
class CommitBoxBrowserTest {
  private static final String FIELD = "#commit-message";

  @TempDir Path directory;

  @Test
  void aTypedMessageIsKeptUntilItIsCommitted() throws IOException {
    Sandbox box = Sandbox.fixture(directory).hook("commit-msg", "exit 1");
    try (ModelServer model = new ModelServer().serving(box).says("Describe how to log in");
        Page page = new Page(box)) {
      page.awaitText(FIELD, "Login");
      assertThat(model.requests).isEmpty();

      page.fill(FIELD, "wip");
      page.click("#suggest");
      page.awaitText(".offer", "Describe how to log in");
      page.click(".offer button", "Keep my message");
      page.browser.executeCdpCommand(
          "Input.imeSetComposition", Map.of("text", "ni", "selectionStart", 2, "selectionEnd", 2));
      page.browser.executeCdpCommand(
          "Input.dispatchKeyEvent", Map.of("type", "rawKeyDown", "key", "Enter", "modifiers", 2));
      page.browser.executeCdpCommand("Input.insertText", Map.of("text", "你"));

      new Actions(page.browser)
          .keyDown(Keys.CONTROL)
          .sendKeys(Keys.ENTER)
          .keyUp(Keys.CONTROL)
          .perform();
      page.click("[data-answer=no]");
      page.awaitIdle();
      assertThat(page.texts("#log .request")).containsExactly("Commit 1 staged file");
      page.click("#commit");
      page.approve();
      page.browser.navigate().refresh();
      page.awaitText(FIELD, "wip你");

      box.hook("commit-msg", "printf '\\nChange-Id: 1\\n' >> \"$1\"");
      page.click("#commit");
      page.approve();
      page.awaitText("#commit", "Commit all changes");
      page.awaitText(FIELD, "notes");
      assertThat(model.requests).hasSize(1);
    }
    assertThat(box.git("log", "-1", "--format=%B")).isEqualTo("wip你\n\nChange-Id: 1");
    assertThat(box.status()).containsExactly(" M src/app.py", "?? notes.txt");
  }

  @Test
  void aPersonCommitsAmendsAndAbsorbs() throws IOException {
    Sandbox box = Sandbox.empty(directory).write("a.txt", "one\ntwo\n");
    try (Page page = new Page(box)) {
      page.awaitText(".origin", "Suggested");
      String suggested = page.texts(FIELD).get(0);
      page.click("#commit", "Commit all changes");
      page.approve();
      page.awaitText("#work", "Nothing to commit");
      assertThat(box.git("log", "--format=%B")).isEqualTo(suggested);

      box.sh(
          "git switch -qc topic; echo b > b.txt; git add b.txt; git commit -qm 'Add b\nin two lines'");
      box.sh("echo c > c.txt; git add c.txt; echo better > b.txt");
      page.browser.executeScript("dispatchEvent(new Event('focus'))");
      page.awaitText("#commit", "Commit 1 staged file");
      page.fill(FIELD, "For later");
      page.click("#amend");
      page.awaitText(FIELD, "Add b\nin two lines");
      page.fill(FIELD, "Add b and c");
      page.click("#commit", "Amend with 1 staged file");
      page.approve();
      page.awaitText(FIELD, "For later");
      assertThat(box.status()).containsExactly(" M b.txt");

      page.click("#absorb");
      page.approve();
    }
    assertThat(box.git("log", "--format=%s", "--name-only", "main.."))
        .isEqualTo("Add b and c\n\nb.txt\nc.txt");
    assertThat(box.status()).isEmpty();
  }

  @Test
  void aMessageOutlivesItsUndoAndAnAmendFromElsewhere() throws IOException {
    Sandbox box = Sandbox.fixture(directory);
    try (Page page = new Page(box)) {
      page.awaitText(FIELD, "Login");
      page.fill(FIELD, "Explain the login, at length");
      page.click("#commit");
      page.approve();
      page.awaitText(FIELD, "notes");
      page.click("#log > button", "Undo this");
      page.approve();
      page.awaitText(FIELD, "Explain the login, at length");
      page.click("#commit", "Commit 1 staged file");
      page.approve();
      page.awaitText(FIELD, "notes");

      page.click("#amend");
      page.awaitText(FIELD, "at length");
      page.fill(FIELD, "Explain the");
      page.click("#commit", "Amend the message");
      page.click("[data-answer=no]");
      page.awaitIdle();
      box.git("commit", "-qa", "--amend", "--no-edit");
      page.awaitText(".origin", "The last commit has changed");
      assertThat(page.texts(FIELD)).containsExactly("Explain the");
    }
  }

  @Test
  void withNoIdentityThePageOffersToSetOne() throws IOException {
    Sandbox box = Sandbox.fixture(directory);
    box.sh("git config user.name ''");
    try (Page page = new Page(box)) {
      page.click("#commit");
      page.click("#log .problem button", "user.name");
      page.awaitText("#text", "git config user.name NAME");
      page.ask("git config user.name Ann");
      page.approve();
      page.click("#commit");
      page.approve();
    }
    assertThat(box.git("log", "-1", "--format=%an")).isEqualTo("Ann");
  }
}
