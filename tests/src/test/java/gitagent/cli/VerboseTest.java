package gitagent.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import gitagent.GitAgent;
import gitagent.cli.command.VerboseTrace;
import gitagent.cli.render.Printer;
import gitagent.contract.Caller;
import gitagent.git.Repo;
import gitagent.host.Environment;
import gitagent.host.Exit;
import gitagent.settings.Settings;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import gitagent.testing.ScriptedModel;
import gitagent.testing.Shell;
import gitagent.text.Json;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VerboseTest {
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();
  private Sandbox box;

  @BeforeEach
  void build(@TempDir Path temp) {
    box = Sandbox.fixture(temp);
  }

  private Environment traced() {
    return box.environment().tracedBy(new VerboseTrace(new Printer(err, false), box.root));
  }

  @Test
  void eachGitCommandGoesToStandardErrorAndNothingElseChanges() {
    for (List<String> words : List.of(List.of("tool", "git_status"), List.of("status"))) {
      Exit<String> quiet = Shell.run(box, "", words.toArray(String[]::new));
      Exit<String> verbose =
          Shell.run(box, "", ("--verbose " + String.join(" ", words)).split(" ", -1));

      assertThat(verbose.out()).isEqualTo(quiet.out());
      assertThat(quiet.err()).doesNotContain(" ms] ");
      assertThat(verbose.err())
          .containsPattern("(?m)^\\[\\d+ ms] git status ")
          .doesNotContain("color.ui", "(in ");
    }
    assertThat(Shell.run(box, "status\n", "--verbose").err()).contains("] git status ");
  }

  @Test
  void aCommandIsShownWithoutItsSecretsAndControlCharacters() {
    String token = "ghp_" + "Zx81Kq0Lm3Np5Rs7Tu9Vw2Yb4Cd6Ef8Gh1Jk";
    String args = Json.write(Json.object("args", List.of("grep", "-F", "\033[2J " + token)));

    assertThat(Shell.run(box, "", "tool", "run_git", args, "--verbose").err())
        .contains("git grep -F '\\u001b[2J [redacted]' (exit 1)")
        .doesNotContain(token, "\033");
  }

  @Test
  void aCommandThatRanElsewhereSaysWhere(@TempDir Path other) {
    Sandbox elsewhere = Sandbox.empty(other);

    Repo.open(traced().in(elsewhere.root).withVariables(elsewhere.variables)).status();

    assertThat(err.toString(UTF_8)).contains("(in " + elsewhere.root + ")");
  }

  @Test
  void anInternalFaultShowsItsStackOnce() {
    ScriptedModel model =
        new ScriptedModel()
            .then(
                () -> {
                  throw new IllegalStateException("broken");
                });
    Settings settings = new Settings(model, "", 10, 64_000, false, false, List.of(), "user");

    new Driver(new GitAgent(Repo.open(traced()), settings), "user", Caller.Kind.PERSON).ask("hi");

    assertThat(err.toString(UTF_8))
        .containsOnlyOnce("IllegalStateException: broken")
        .contains("at gitagent.loop.");
  }
}
