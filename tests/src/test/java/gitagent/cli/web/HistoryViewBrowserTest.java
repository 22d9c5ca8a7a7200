package gitagent.cli.web;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

@InChromium
class HistoryViewBrowserTest {
  @TempDir Path directory;

  @Test
  void aSearchReachesWhatTheListDoesNotAndTheListGoesOnToTheFirstCommit() throws IOException {
    Sandbox box = Sandbox.empty(directory);
    MadeHistory.line(box, 2010);
    box.commit("旧/notes.txt", "needle\n", "Come").sh("git rm -qr 旧; git commit -qm Go");
    try (Page page = new Page(box)) {
      page.click("#tab-history");
      page.fill(".history-search input", "旧/NOTES");
      page.awaitText(".history-news", "No commit has “旧/NOTES” in its message.");
      page.click(".history-search option", "Path");
      page.awaitText(".history-news", "2 commits match");
      assertThat(page.texts("#history .subject")).containsExactly("Go", "Come");

      page.click(".history-search input");
      page.type(Keys.ESCAPE);
      for (int shown = 100; shown < 2012; shown *= 2) {
        page.awaitText(".history-end", shown + " commits so far");
        page.click("[data-key=older]");
      }
      page.awaitNone("[data-key=older]");
      assertThat(page.texts("#history .commit")).hasSize(2012);
      page.browser.executeScript("document.querySelector('.commit:last-child').scrollIntoView()");
      page.click(".subject[title='Commit 1']");
      page.awaitText(".against", "has no parent");
    }
  }

  @Test
  void anOpenDiffKeepsItsLengthAndPlaceWhenManyCommitsArriveAbove() throws IOException {
    Sandbox box = Sandbox.empty(directory);
    MadeHistory.line(box, 120);
    box.sh(
        "git switch -qc side; seq 1500 > long; git add .; git commit -qm Long; git switch -q main; git merge -q --no-ff -m Merge side");
    try (Page page = new Page(box)) {
      page.click("#tab-history");
      page.click("#history .subject", "Merge");
      page.awaitText(".against", "first parent, " + box.git("rev-parse", "--short=7", "HEAD^"));
      page.click(".commit-diff button", "more");
      String line = "document.querySelectorAll('.commit-diff .add')[900]";
      page.browser.executeScript(line + ".scrollIntoView({block: 'center'})");
      String top = "return Math.round(" + line + ".getBoundingClientRect().top)";
      Object before = page.browser.executeScript(top);

      box.sh(
          """
          tip=HEAD; for i in $(seq 210); do tip=$(git commit-tree -p $tip -m New HEAD^{tree}); done
          git update-ref HEAD $tip
          """);
      page.awaitText("#history .subject", "New");
      assertThat(page.browser.executeScript(top)).isEqualTo(before);
      assertThat(page.texts("#history .commit")).hasSize(310);
    }
  }

  @Test
  void manyLabelsAndLanesStayReadableOnAPhone() throws IOException {
    Sandbox box = Sandbox.empty(directory).commit("a", "a\n", "A subject to read");
    box.sh("for i in 1 2 3 4 5 6 7 8; do git tag release/2024.$i; done");
    MadeHistory.fan(box, 14);
    try (Page page = new Page(box)) {
      page.click("#tab-history");
      page.awaitText(".history-news", "14 lanes. Those past the first 9 are folded");
      page.click(".commit-labels button", "+3");
      page.browser.executeCdpCommand(
          "Emulation.setDeviceMetricsOverride",
          Map.of("width", 390, "height", 2400, "deviceScaleFactor", 1, "mobile", false));
      page.awaitText(".history-news", "first 4");
      assertThat(page.texts(".commit:last-child .ref")).hasSize(9);
      assertThat(page.texts("#history circle")).hasSize(15);
      assertThat(
              page.browser.executeScript(
                  """
          const all = (css) => [...document.querySelectorAll(css)];
          const box = (element) => element.getBoundingClientRect();
          return {
            cut: all('#history, #history .ref, #history .subject').some((e) => e.scrollWidth > e.clientWidth),
            dotOutside: all('#history circle').some((dot) => box(dot).right > box(dot.parentNode).right),
            gap: all('#history svg').some((svg) => box(svg).height !== box(svg.closest('.commit')).height),
          };
          """))
          .isEqualTo(Map.of("cut", false, "dotOutside", false, "gap", false));
    }
  }
}
