package gitagent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.cli.command.Option;
import gitagent.host.Exit;
import gitagent.testing.Sandbox;
import gitagent.testing.Shell;
import gitagent.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineTest {
  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          undo                        | undo   | ''                       | ''
          undo my last commit         | ask    | undo my last commit      | ''
          commit my changes -y        | ask    | commit my changes        | --yes
          -y commit --json            | commit | ''                       | --json --yes
          --model tools tools         | tools  | ''                       | --model
          -C. --repo=. tools          | tools  | ''                       | --repo
          -yC tools commit            | commit | ''                       | --repo --yes
          stash --no-repl             | ask    | stash                    | --no-repl
          tool git_status - --dry-run | tool   | git_status -             | --dry-run
          --stage -y                  | commit | ''                       | --stage --yes
          ask undo                    | ask    | undo                     | ''
          --no-repl commit            | ask    | commit                   | ''
          ask -y stash                | ask    | stash                    | --yes
          ask stash -y                | ask    | stash                    | --yes
          ask what is --yes           | ask    | what is --yes            | ''
          ask git log --oneline       | ask    | git log --oneline        | ''
          ask drop it --dry-run       | ask    | drop it --dry-run        | --dry-run
          -- explain --yes            | ask    | explain --yes            | ''
          --repo=. show @HEAD ${x}    | ask    | show @HEAD ${x}          | --repo
          help undo                   | undo   | ''                       | --help
          help me undo                | ask    | help me undo             | ''
          -y                          | ''     | ''                       | --yes
          """)
  void wordsFindTheirCommand(String typed, String name, String words, String options) {
    ParsedCommand route = ParsedCommand.of(List.of(typed.split(" ")));

    assertThat(route.name()).isEqualTo(name);
    assertThat(String.join(" ", route.line().words())).isEqualTo(words);
    assertThat(String.join(" ", new TreeSet<>(route.line().options().keySet()))).isEqualTo(options);
  }

  @Test
  void allowMayBeRepeated() {
    ParsedCommand route = ParsedCommand.of(List.of("--allow", "a1", "commit", "--allow=b2"));

    assertThat(route.line().values("--allow")).containsExactly("a1", "b2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--nope",
        "tools --nope",
        "stash --force",
        "--max-turns 0 stash",
        "--max-turns many stash",
        "stash --repo",
        "--stage some words",
        "ask",
        "-C missing show status",
        "-C .. show status"
      })
  void wrongUsageIsExitTwoAndStillJson(String typed) {
    Exit<String> exit = Shell.run(Sandbox.empty(directory), "", ("--json " + typed).split(" "));

    assertThat(exit.code()).isEqualTo(2);
    assertThat(Json.parse(exit.out()).at("/error/hint").asText()).isNotBlank();
  }

  @ParameterizedTest
  @ValueSource(strings = {"tool", "tool nope", "tool git_status {", "tool a b c", "tool a --nope"})
  void aWrongToolCallIsExitTwoInJson(String typed) {
    Exit<String> exit = Shell.run(Sandbox.empty(directory), "", typed.split(" "));

    assertThat(exit.code()).isEqualTo(2);
    assertThat(Json.parse(exit.out()).get("ok").asBoolean()).isFalse();
  }

  @Test
  void aToolNeverPrompts() {
    Sandbox box = Sandbox.fixture(directory);

    Exit<String> exit = Shell.run(box, "y\n", "tool", "create_branch", "{\"name\": \"x\"}");

    assertThat(exit.code()).isEqualTo(3);
    assertThat(Json.parse(exit.out()).at("/error/code").asText()).isEqualTo("approval_required");
    assertThat(box.branch()).isEqualTo("feature/login");
  }

  @Test
  void aToolReadsItsArgumentsAsAnEditorSavesThem() {
    Sandbox box = Sandbox.fixture(directory);
    String saved = "\uFEFF{\r\n\"name\": \"测试\"\r\n}\r\n";

    Exit<String> exit =
        Shell.run(box.at(box.base), saved, "tool", "create_branch", "-", "-y", "-C", "work/repo");

    assertThat(exit.code()).isZero();
    assertThat(box.branch()).isEqualTo("测试");
  }

  @Test
  void helpAndTheToolListNeedNoRepository() {
    Sandbox outside = Sandbox.empty(directory).at("..");

    assertThat(Shell.run(outside, "", "--help").out()).contains(Commands.NAMES);
    assertThat(Shell.run(outside, "", "tool", "-h").out()).startsWith("Usage: git-agent tool NAME");
    assertThat(Shell.run(outside, "", "--version").out()).startsWith("git-agent ");
    assertThat(Json.parse(Shell.run(outside, "", "tools", "--json").out()).findValuesAsText("name"))
        .contains("git_status");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "docs/commands.md",
        "share/man/man1/git-agent.1",
        "share/bash-completion/completions/git-agent",
        "share/zsh/site-functions/_git-agent"
      })
  void everyCommandAndGlobalOptionIsListedIn(String file) throws IOException {
    String text = Files.readString(Path.of("..", file)).replace("\\-", "-");

    assertThat(text)
        .contains(Commands.NAMES)
        .contains(Option.GLOBAL.stream().map(Option::name).toList());
  }
}
