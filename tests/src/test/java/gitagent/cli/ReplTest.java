package gitagent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.host.Exit;
import gitagent.testing.ModelServer;
import gitagent.testing.Sandbox;
import gitagent.testing.Shell;
import gitagent.text.Json;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplTest {
  private Sandbox box;

  @BeforeEach
  void fixture(@TempDir Path directory) {
    box = Sandbox.fixture(directory);
  }

  @Test
  void theFirstLineNamesTheMissingSettingAndThePromptTheBranch() {
    Exit<String> exit = Shell.run(box, "");

    assertThat(exit.code()).isZero();
    assertThat(exit.out().lines().findFirst().orElseThrow()).contains("DEEPSEEK_API_KEY");
    assertThat(exit.out()).contains("repo (feature/login*)> ").doesNotContain("\033");
  }

  @Test
  void helpListsCommandsAndThenToolsWithTheEverydayOnesFirst() {
    assertThat(Shell.run(box, "/help\n").out())
        .containsSubsequence("/undo", "/clear", "/exit", "git_status", "ask_user");
  }

  @Test
  void noFailureEndsItButExitDoes() {
    String script =
        "\uFEFF/nope\r\n\r\ngive me a fresh branch named tea\r\n/undo --nope\r\n/cost\r\n/EXIT\r\nstash\r\ny\r\n";

    Exit<String> exit = Shell.run(box, script);

    assertThat(exit.code()).isZero();
    assertThat(exit.err()).contains("no command /nope", "--nope");
    assertThat(exit.out())
        .contains("I read this as: ", "only a guess", "0 model calls")
        .endsWith("/EXIT\n");
    assertThat(box.git("branch", "--list", "tea")).isEmpty();
  }

  @Test
  void alwaysLastsUntilClear() {
    Shell.run(
        box,
        """
        create a branch called first-try
        a
        create a branch called second-try
        /clear
        create a branch called third-try
        """);

    assertThat(box.branch()).isEqualTo("second-try");
  }

  @Test
  void slashUndoTakesBackTheLastRequest() {
    String before = box.state();

    Exit<String> exit = Shell.run(box, "create a branch called x\ny\n/undo\ny\n/journal\n");

    assertThat(exit.out()).containsSubsequence("repo (x*)> /undo", "/journal", "create_branch");
    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void repoMovesToAnotherAndAWrongNameMovesNowhere() {
    box.git("clone", "-q", "-b", "main", "../origin.git", "../other one");

    Exit<String> exit =
        Shell.run(
            box,
            """
            /repos add "../other one"
            /repo other one
            /repo missing
            create a branch called x
            y
            """);

    assertThat(exit.out()).contains("other one (main)> create");
    assertThat(box.at("../other one").branch()).isEqualTo("x");
    assertThat(box.branch()).isEqualTo("feature/login");
  }

  @Test
  void underJsonEachRequestIsOneLineOfJson() {
    Exit<String> exit =
        Shell.run(box, "show status\n/help\ngive me a fresh branch named tea\n", "--json");

    assertThat(exit.out().lines().map(line -> Json.parse(line).get("exit_code").asInt()))
        .containsExactly(0, 4);
  }

  @Test
  void aStreamedReplyIsEscapedAndCounted() {
    try (ModelServer server = new ModelServer().serving(box).says("plain \033[2J text")) {
      Exit<String> exit = Shell.run(box, "/src/app.py does what?\n/cost\n");

      assertThat(server.last().text()).contains("/src/app.py does what?");
      assertThat(exit.out()).contains("[2J text\n", "1 model call:").doesNotContain("\033");
    }
  }

  @Test
  void aGuessKeepsItsSuggestionsUnderJsonInEitherLanguage() {
    List<JsonNode> reports =
        Shell.run(box, "give me a fresh branch named tea\n帮我弄一个新的分支出来名字就叫 tea 吧\n", "--json")
            .out()
            .lines()
            .map(Json::parse)
            .toList();

    assertThat(reports)
        .hasSize(2)
        .allSatisfy(
            report -> {
              assertThat(report.path("exit_code").asInt()).isEqualTo(4);
              assertThat(report.at("/suggestions/0/calls/0/tool").asText())
                  .isEqualTo("create_branch");
              assertThat(report.at("/error/hint").asText())
                  .contains("A script should use a git command");
            });
  }
}
