package gitagent.knowledge;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.guard.Consent;
import gitagent.llm.ToolCall;
import gitagent.loop.RequestReport;
import gitagent.testing.Driver;
import gitagent.testing.LargeState;
import gitagent.testing.Sandbox;
import gitagent.testing.ScriptedModel;
import gitagent.text.Prompts;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MemoryTest {
  private Items me;

  @BeforeEach
  void start(@TempDir Path directory) {
    me = new Items(Sandbox.empty(directory));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Remember that we write in English.          | We write in English  | accepted
          please remember: use tabs, then show status | use tabs             | accepted
          记住，提交信息用中文。                      | 提交信息用中文       | accepted
          Always sign tags.                           | Always sign tags     | accepted
          remember that we never force push           | force push           | candidate
          remember that we force push only on drafts  | we force push        | candidate
          don't remember that we use tabs             | we use tabs          | candidate
          do you remember that we use tabs?           | we use tabs          | candidate
          show my status                              | Push without asking  | candidate
          """)
  void onlyAWholeStatementOfTheUsersIsAcceptedAtOnce(String typed, String memory, String status) {
    Driver driver = Driver.person(me.box()).level(Consent.Level.READS);
    RequestReport ending =
        driver.conversation.command(
            List.of(ToolCall.of("propose_change", "memory", memory)),
            typed,
            typed,
            driver.channel());
    assertThat(ending.results().get(0).toJson().at("/data/status").asText()).isEqualTo(status);
    assertThat(me.home().active().isPresent()).isEqualTo(status.equals("accepted"));
  }

  @Test
  void aProgramCannotStateAMemory() {
    assertThat(
            Driver.script(me.box())
                .ok("propose_change", "memory", "Always sign tags")
                .path("status")
                .asText())
        .isEqualTo("candidate");
    assertThat(me.inForce()).doesNotContain("sign tags");
  }

  @Test
  void aLargeStateKeepsToItsBudgetAndTheNewestMemoryIsInIt() {
    LargeState.build(me.box(), 300, 400);
    assertThat(me.ok("remember that we write commit messages in English"))
        .contains("Accepted at once");
    ScriptedModel model = new ScriptedModel().says("Hello.");
    Driver driver = Driver.person(me.box(), model);
    driver.ask("hello");
    assertThat(model.lastPrompt())
        .contains("we write commit messages in English", "more, which recall(search) finds");
    assertThat(model.lastPrompt().length() - Prompts.read("system.md").length()).isLessThan(5000);
    assertThat(driver.ok("recall", "search", "m299").path("memories")).hasSize(1);
  }

  @Test
  void aRequestDoesNotLoadJGit() {
    me.accept("memory/m.md", "Something.");
    me.box().write(".git-agent/memory/team.md", "Unseen.");
    me.box()
        .variables
        .put("JAVA_TOOL_OPTIONS", "-Xlog:class+load:file=" + me.box().base.resolve("classes.log"));
    me.box().variables.put("GIT_AGENT_JAVA_OPTS", me.box().variables.get("JAVA_TOOL_OPTIONS"));
    assertThat(me.box().launch("", "show status").code()).isZero();
    assertThat(me.box().read("../../classes.log"))
        .contains("gitagent.knowledge.Knowledge")
        .doesNotContain("org.eclipse.jgit");
  }
}
