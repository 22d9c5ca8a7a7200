package gitagent.message;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.contract.Result;
import gitagent.error.ErrorCode;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import gitagent.testing.ScriptedModel;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MessageWriterTest {
  @TempDir Path temp;

  private static Result generate(Sandbox box, ScriptedModel model) {
    return Driver.person(box, model).call("generate_commit_message");
  }

  @Test
  void everyFileOfALargeDiffGetsAShareAndTheCutIsSaid() {
    Sandbox box = Sandbox.empty(temp);
    for (int i = 0; i < 40; i++) {
      box.write("f" + i + ".py", ("line of file " + i + ";\n").repeat(450));
    }
    ScriptedModel model = new ScriptedModel().says("feat: add forty modules");

    assertThat(generate(box, model).warnings()).singleElement().asString().contains("cut");

    assertThat(model.lastPrompt()).hasSizeLessThan(Result.MAX_BYTES);
    for (int i = 0; i < 40; i++) {
      assertThat(model.lastPrompt()).contains("added f" + i + ".py", "+line of file " + i + ";");
    }
  }

  @Test
  void aLockFileIsDescribedByItsStatistics() {
    Sandbox box = Sandbox.empty(temp).write("yarn.lock", "left-pad\n".repeat(7));
    ScriptedModel model = new ScriptedModel().says("chore: lock the dependencies");
    assertThat(generate(box, model).ok()).isTrue();
    assertThat(model.lastPrompt()).contains("yarn.lock (+7 -0)").doesNotContain("left-pad");
  }

  @Test
  void aReplyIsCleanedOrRefused() {
    String message = "fix: trim names\n\nSpaces broke the greeting.";
    for (String form :
        List.of(
            "<think>hm\n```\nno\n```</think>\n%s",
            "Here is the commit message:\n\n```text\n%s\n```\nIt follows the rules.",
            "%s\n\nLet me know if you want changes!",
            "**Commit message:** \"%s\"")) {
      assertThat(ReplyCleaner.clean(form.formatted(message))).isEqualTo(message);
    }
    Sandbox box = Sandbox.empty(temp).write("a", "a");
    assertThat(
            generate(box, new ScriptedModel().says("<think>never closed"))
                .failedWith(ErrorCode.BAD_MESSAGE))
        .isTrue();
  }

  @Test
  void theHistorysLanguageAndTheBranchsTicketAreKept() {
    Sandbox box =
        Sandbox.empty(temp)
            .commit("a", "1", "添加首页")
            .commit("a", "2", "调整样式")
            .commit("a", "3", "支持登录");
    box.write("a.py", "4").git("switch", "-qc", "feature/SHOP-42-cart");
    assertThat(Driver.script(box).ok("generate_commit_message").path("message").asText())
        .isEqualTo("添加 a.py\n\nRefs: SHOP-42");
  }

  @Test
  void aVersionIsNoTicket() {
    assertThat(Ticket.in("fix/123-crash")).contains("#123");
    assertThat(Ticket.in("shop-42-cart")).contains("SHOP-42");
    assertThat(
            Stream.of("release-1.2", "fix/UTF-8", "node-20", "main")
                .flatMap(b -> Ticket.in(b).stream()))
        .isEmpty();
  }
}
