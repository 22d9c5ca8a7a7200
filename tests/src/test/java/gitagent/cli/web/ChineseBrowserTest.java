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
class ChineseBrowserTest {
  @TempDir Path directory;

  @Test
  void enterPicksAWordWhileComposingAndThenThePageSpeaksChinese() throws IOException {
    Sandbox box = Sandbox.fixture(directory);
    try (Page page = new Page(box)) {
      page.click("#text");
      page.browser.executeCdpCommand(
          "Input.imeSetComposition",
          Map.of("text", "zancun", "selectionStart", 6, "selectionEnd", 6));
      page.browser.executeCdpCommand(
          "Input.dispatchKeyEvent",
          Map.of(
              "type", "rawKeyDown", "key", "Enter", "code", "Enter", "windowsVirtualKeyCode", 13));
      assertThat(page.texts("#text")).containsExactly("zancun");
      page.browser.executeCdpCommand("Input.insertText", Map.of("text", "暂存"));
      page.type(" notes.txt", Keys.ENTER);

      page.awaitText(".plan", "把 notes.txt 加入暂存区");
      assertThat(page.texts("#log .request")).containsExactly("暂存 notes.txt");
      page.awaitText("#tab-history", "历史");
      page.awaitText("#push", "推送");
      page.ask("好的");
      page.awaitText("#log .done", "已把 notes.txt 加入暂存区");
      assertThat(box.status()).contains("A  notes.txt");

      // The language outlives the conversation and a reload, and ends with an English request.
      page.awaitIdle();
      page.click("#clear");
      page.awaitNone("#log > *");
      page.browser.navigate().refresh();
      page.awaitText("#send", "发送");
      page.ask("list the branches");
      page.awaitText("#send", "Send");
      page.click("#language");
      page.awaitText("#send", "发送");
    }
  }
}
