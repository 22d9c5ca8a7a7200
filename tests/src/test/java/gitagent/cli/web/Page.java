package gitagent.cli.web;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.host.Cancellation;
import gitagent.testing.Sandbox;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;

/** The page of a server of the test's own, open in Chromium. Each action waits for its element. */
final class Page implements AutoCloseable {
  final Served server;
  final ChromeDriver browser;

  Page(Sandbox box) {
    server = new Served(box);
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
                "--window-size=1280,900");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    browser =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(onPath("chromedriver")).build(),
            options);
    browser.get(server.url.toString());
  }

  /** Types wherever the focus is. */
  void type(CharSequence... keys) {
    new Actions(browser).sendKeys(keys).perform();
  }

  /** Replaces the text of a field. */
  void fill(String selector, String text) {
    click(selector);
    browser.executeScript("document.activeElement.select()");
    type(Keys.DELETE, text);
  }

  void ask(String text) {
    fill("#text", text);
    type(Keys.ENTER);
  }

  void click(String selector) {
    click(selector, "");
  }

  /** Clicks the first such element that holds this text and can be clicked. */
  void click(String selector, String text) {
    await(
        selector + " with " + text + " to click",
        () -> {
          try {
            for (var element : browser.findElements(By.cssSelector(selector))) {
              if (element.isDisplayed()
                  && element.isEnabled()
                  && element.getText().contains(text)) {
                element.click();
                return true;
              }
            }
            return false;
          } catch (WebDriverException beingRedrawn) {
            return false;
          }
        });
  }

  /** Approves the card that waits, and waits for the end of its request. */
  void approve() {
    click(".question.approve [data-answer=yes]");
    awaitIdle();
  }

  /** The same for a destructive plan, with its second step. */
  void approveLoss() {
    click(".question.approve [data-answer=yes]");
    click(".question.loss [data-answer=yes]");
    awaitIdle();
  }

  void awaitIdle() {
    await("end of the request", () -> !texts("#log[data-running=false]").isEmpty());
  }

  void resize(int width) {
    browser.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 800, "deviceScaleFactor", 1, "mobile", false));
  }

  /** Waits until such an element is what a click on its middle would meet, with no scrolling. */
  void awaitInView(String selector) {
    String script =
        """
   return [...document.querySelectorAll(arguments[0])].some(e => {
     const box = e.getBoundingClientRect();
     return e.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
   })""";
    await(selector + " in view", () -> (Boolean) browser.executeScript(script, selector));
  }

  @SuppressWarnings("unchecked")
  List<String> texts(String selector) {
    return (List<String>)
        browser.executeScript(
            "return [...document.querySelectorAll(arguments[0])].map(e => e.value || e.textContent)",
            selector);
  }

  void awaitText(String selector, String text) {
    await(
        selector + " with " + text,
        () -> texts(selector).stream().anyMatch(found -> found.contains(text)));
  }

  void awaitNone(String selector) {
    await("end of " + selector, () -> texts(selector).isEmpty());
  }

  void await(String what, BooleanSupplier met) {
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

  /** Also fails if a script of the page has thrown, or has tried to insert markup. */
  @Override
  public void close() throws IOException {
    try (server) {
      List<String> faults;
      try {
        faults =
            browser.manage().logs().get("browser").getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
      } finally {
        browser.quit();
      }
      assertThat(faults).allMatch(line -> line.contains("Failed to load resource"));
    }
  }
}
