package gitagent.cli.web;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.host.Cancellation;
import gitagent.testing.Sandbox;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;

/** The page in real Chromium, which must be on PATH with its driver: nothing is downloaded. */
@EnabledIfSystemProperty(named = "gitagent.browser", matches = "true")
class BrowserTest {
  private static final String MARKUP = "<img src=x onerror=alert(1)>";

  @TempDir Path directory;
  private ChromeDriver browser;

  @BeforeEach
  void startBrowser() {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(onPath("chromium"))
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--window-size=1280,900",
                "--user-data-dir=" + directory.resolve("profile"));
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    browser =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(onPath("chromedriver")).build(),
            options);
  }

  @AfterEach
  void quit() {
    browser.quit();
  }

  @Test
  void aPersonAsksApprovesAndUndoesAndMarkupStaysText() throws IOException {
    Sandbox box = Sandbox.fixture(directory);
    box.git("switch", "-q", "-c", "<b>bold</b>");
    box.commit("page.html", MARKUP + "\n", MARKUP).write(MARKUP, MARKUP + "\n");
    String before = box.state();
    try (Served web = new Served(box)) {
      browser.get(web.url.toString());
      awaitText("#branch", "<b>bold</b>");
      awaitText("#changes .path", MARKUP);
      awaitText("#changes .line.add", MARKUP);

      // By keyboard alone. Enter on the new card agrees to nothing; Tab reaches Approve.
      type("stash", Keys.ENTER);
      awaitText(".plan", "Approve");
      type(Keys.ENTER);
      assertThat(box.state()).isEqualTo(before);
      type(Keys.TAB, Keys.ENTER);
      awaitText("#log > button", "Undo this");
      awaitText("#changes", "Nothing to commit");
      assertThat(box.status()).isEmpty();

      click("#tab-history");
      awaitText("#history .subject", MARKUP);
      click("#tab-journal");
      click("#journal .entry button");
      click("[data-answer=yes]");
      awaitText("#journal", "undone");
      awaitText("#log > button", "Redo");
      assertThat(box.state()).isEqualTo(before);

      // The second step of a destructive plan survives a reload, and Escape declines it.
      click("#tab-changes");
      click("[aria-label='Discard src/app.py']");
      click("[data-answer=yes]");
      awaitText(".question.loss", "src/app.py");
      browser.navigate().refresh();
      awaitText(".question.loss", "src/app.py");
      type(Keys.ESCAPE);
      awaitText("#log", "Not approved");
      assertThat(box.state()).isEqualTo(before);

      // A team's script is shown whole, and takes a second step.
      box.write(".git-agent/scripts/lint", "#!/bin/sh\necho '" + MARKUP + "'\n");
      box.sh("chmod +x .git-agent/scripts/lint && git add .git-agent && git commit -qm Share");
      click("#tab-review");
      awaitText("#review .line.add", MARKUP);
      click("#review button.primary");
      click("#review button.danger");
      awaitText("#review .done", "Accepted");

      assertThat(browser.findElements(By.cssSelector("main img, #branch b"))).isEmpty();
      assertThat(browser.manage().logs().get("browser").getAll()).isEmpty();
    }
  }

  private void type(CharSequence... keys) {
    new Actions(browser).sendKeys(keys).perform();
  }

  private void click(String selector) {
    await(
        selector,
        () -> {
          try {
            browser.findElement(By.cssSelector(selector)).click();
            return true;
          } catch (org.openqa.selenium.NoSuchElementException
              | org.openqa.selenium.StaleElementReferenceException notDrawnYet) {
            return false;
          }
        });
  }

  private void awaitText(String selector, String text) {
    String script =
        "return [...document.querySelectorAll(arguments[0])]"
            + ".some(e => e.textContent.includes(arguments[1]))";
    await(
        selector + " with " + text, () -> (Boolean) browser.executeScript(script, selector, text));
  }

  private void await(String what, BooleanSupplier met) {
    for (int tries = 0; !met.getAsBoolean(); tries++) {
      if (tries == 600) {
        throw new AssertionError(
            "no " + what + " in:\n" + browser.findElement(By.tagName("body")).getText());
      }
      new Cancellation().pause(Duration.ofMillis(50));
    }
  }

  private static File onPath(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .map(folder -> new File(folder, program))
        .filter(File::canExecute)
        .findFirst()
        .orElseThrow(() -> new AssertionError(program + " is not on PATH; .ci/run installs it"));
  }
}
