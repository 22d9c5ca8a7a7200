package gitagent.cli.web;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.cli.mcp.Connected;
import gitagent.testing.Sandbox;
import gitagent.testing.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

@InChromium
class JournalBrowserTest {
  @TempDir Path directory;

  @Test
  void anUndoThatNewerWorkStopsGoesOnFromTheJournalOrTheConversation() throws IOException {
    Sandbox box = Sandbox.fixture(directory);
    String before = box.state();
    try (Page page = new Page(box)) {
      page.ask("create a branch called one");
      page.approve();
      page.ask("commit as \"Greet people by name\"");
      page.approve();
      page.awaitText("#log > button", "Undo this");
      assertThat(page.texts("#log .result .note")).isEmpty();

      page.click("#tab-journal");
      page.click("[aria-label='Undo \"create a branch called one\"']");
      page.click("#journal .ways button", "Undo with the later requests");
      page.approve();
      page.awaitText("#log > button", "Redo");
      assertThat(box.state()).isEqualTo(before);

      page.ask("stash");
      page.approve();
      box.write("src/app.py", "newer\n");
      page.click("#log > button", "Undo this");
      page.click("#log .ways button", "Undo anyway");
      page.click(".question.approve [data-answer=yes]");
      page.awaitText(".question.loss", "the newer state of src/app.py");
      assertThat(box.read("src/app.py")).isEqualTo("newer\n");
      page.click(".question.loss [data-answer=yes]");
      page.awaitIdle();
      assertThat(box.state()).isEqualTo(before);
      assertThat(page.texts("#log .result, #journal"))
          .noneMatch(text -> text.matches("(?s).*(--[a-z]|git-agent undo|stash_push).*"));
    }
  }

  @Test
  void anAgentWorksOverMcpWhileThePersonReadsADiffAndThenRewinds() throws IOException {
    Sandbox box = Sandbox.fixture(directory);
    box.write("long.txt", "line\n".repeat(200));
    String before = box.state();
    try (Page page = new Page(box);
        Connected agent = Connected.plain(box)) {
      page.click("#tab-journal");
      page.fill("#journal input", "before the agent");
      page.type(Keys.ENTER);
      page.awaitText("#journal .entry", "Checkpoint \"before the agent\"");
      assertThat(agent.code("stage_files", "paths", List.of("long.txt"))).isEqualTo("ok");
      page.awaitText("#journal .entry strong", "stage long.txt");
      page.click("#journal summary", "Diff");
      page.awaitText("#journal .line.add", "line");
      page.browser.executeScript(
          "window.read = document.querySelectorAll('#journal .line.add')[80]; read.scrollIntoView()");
      long place = placeOfTheLine(page);

      assertThat(agent.code("create_branch", "name", "agents-work")).isEqualTo("ok");
      assertThat(
              agent.code(
                  "propose_change", "memory", "Prefer small commits", "reason", "Seen twice"))
          .isEqualTo("ok");
      page.awaitText("#journal .entry strong", "create branch agents-work");
      page.awaitText("#tab-review .count", "1");
      assertThat(placeOfTheLine(page)).isBetween(place - 1, place + 1);
      assertThat(page.texts("#journal .source"))
          .containsExactly("test-agent over MCP", "test-agent over MCP", "user on this page");

      page.click("[aria-label='Rewind to \"stage long.txt\"']");
      page.approve();
      assertThat(box.git("branch")).doesNotContain("agents-work");
      assertThat(box.status()).contains("A  long.txt");
      page.awaitText("#journal .entry strong", "Rewind to");
      page.click("#journal [data-kind=checkpoint] button", "Rewind to here");
      page.approve();
      assertThat(box.state()).isEqualTo(before);

      page.server.post("/api/language", "language", "chinese");
      page.click("#tab-review");
      page.click("#review button", "接受");
      page.awaitText("#review .done", "已接受");
      assertThat(Shell.run(box.environment(), "", "state", "show").out())
          .contains("Prefer small commits");
    }
  }

  /** Fails if the line has been drawn anew. */
  private static long placeOfTheLine(Page page) {
    return (Long)
        page.browser.executeScript(
            "return read.isConnected && Math.round(read.getBoundingClientRect().top)");
  }
}
