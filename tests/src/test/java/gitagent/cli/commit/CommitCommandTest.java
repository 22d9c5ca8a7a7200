package gitagent.cli.commit;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.host.Exit;
import gitagent.llm.ToolCall;
import gitagent.loop.RequestReport;
import gitagent.testing.Driver;
import gitagent.testing.ModelServer;
import gitagent.testing.Sandbox;
import gitagent.testing.ScriptedModel;
import gitagent.testing.Shell;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommitCommandTest {
  @TempDir Path temp;

  private static String subjects(Sandbox box, int count) {
    return box.git("log", "--reverse", "--format=%s", "-" + count);
  }

  @Test
  void printGivesOnlyTheMessageAndChangesNothing() {
    Sandbox box = Sandbox.fixture(temp);
    String before = box.state();
    assertThat(Shell.run(box, "", "commit", "--print").out())
        .isEqualTo("Add the \"Login\" section to README.md\n");
    assertThat(Shell.run(box, "\n", "--stage").code()).isEqualTo(3);
    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void aFindingThatWasOverruledIsNotAskedAboutAgainAfterAnEdit() {
    Sandbox box = Sandbox.fixture(temp);
    box.write(".env", "TOKEN=1\n").git("add", ".env");
    assertThat(Shell.run(box, "allow\ne Add settings\ny\n", "commit").out())
        .containsOnlyOnce("type allow");
    assertThat(subjects(box, 1)).isEqualTo("Add settings");
  }

  @Test
  void aTypedOrEditedMessageMayBeAnything() {
    Sandbox box = Sandbox.fixture(temp);
    assertThat(Shell.run(box, "y\n", "commit", "-m", "wip").code()).isZero();
    assertThat(Shell.run(box, "e\nfix\ny\n", "--stage").code()).isZero();
    assertThat(subjects(box, 2)).isEqualTo("wip\nfix");
    assertThat(box.status()).isEmpty();
  }

  @Test
  void allTakesTrackedFilesOnlyAndSignoffSigns() {
    Sandbox box = Sandbox.fixture(temp);
    box.git("rm", "-q", "--cached", "config.ini");
    assertThat(Shell.run(box, "y\n", "commit", "-sam", "Trim").code()).isZero();
    assertThat(box.git("log", "-1", "--format=%B"))
        .isEqualTo("Trim\n\nSigned-off-by: Alice <alice@example.com>");
    assertThat(box.status()).containsExactly("?? config.ini", "?? notes.txt");
    assertThat(Shell.run(box, "y\n", "commit", "-a").err()).contains("nothing to commit");
  }

  @Test
  void anAmendKeepsTheIndexWhenItsMessageIsEditedInGitsEditor() {
    Sandbox box = Sandbox.fixture(temp);
    box.git("config", "core.editor", "printf '\\n#12 is fixed\\n' >>");
    assertThat(Shell.run(box, "e\ny\n", "commit", "--amend").code()).isZero();
    assertThat(box.git("log", "-1", "--format=%B")).isEqualTo("wip\n\n#12 is fixed");
    assertThat(box.status()).containsExactly(" M src/app.py", "?? notes.txt");
    assertThat(Shell.run(box, "y\n", "commit", "--amend", "-a").code()).isZero();
    assertThat(box.status()).containsExactly("?? notes.txt");
    assertThat(subjects(box, 2)).isEqualTo("Add login tests\nwip");
  }

  @Test
  void regeneratingPassesTheHintOn() throws Exception {
    Sandbox box = Sandbox.fixture(temp);
    try (var server =
        new ModelServer().serving(box).says("Extend the README").says("Document the login")) {
      assertThat(Shell.run(box, "r name the feature\ny\n", "commit").code()).isZero();
      assertThat(server.requests).hasSize(2);
      assertThat(server.last().body().toString()).contains("name the feature");
    }
    assertThat(subjects(box, 1)).isEqualTo("Document the login");
  }

  @Test
  void withNoModelASplitGoesByFile() {
    Sandbox box = Sandbox.fixture(temp);
    box.sh("mv tests/test_login.py tests/test_auth.py");
    Exit<String> exit = Shell.run(box, "y\n", "commit", "--split", "--stage");
    assertThat(exit.code()).as(exit.err()).isZero();
    assertThat(subjects(box, 3).lines())
        .containsExactly(
            "Update greet() in app.py",
            "Rename tests/test_login.py to tests/test_auth.py",
            "Add the \"Login\" section and notes.txt");
    assertThat(box.status()).isEmpty();
  }

  @Test
  void aSplitByHunkAddsUpWhateverTheModelRepeatsOrForgets() {
    String middle = "\r\n2\r\n3\r\n4\r\n5\r\n";
    Sandbox box = Sandbox.empty(temp).commit("a.py", "top" + middle + "end", "init");
    box.write("a.py", "TOP\r\nmore" + middle + "END").write("b.md", "b\n");
    ScriptedModel model =
        new ScriptedModel()
            .says(
                """
                ```json
                [{"message": "fix: raise the end", "changes": [2, 99]},
                 {"message": "fix: raise the top", "changes": [1, 2]}]
                ```""");

    RequestReport ending = Driver.person(box, model).plan(ToolCall.of("split_commit"));

    assertThat(ending.error()).isNull();
    assertThat(subjects(box, 3).lines())
        .containsExactly("fix: raise the end", "fix: raise the top", "docs: add b.md");
    assertThat(box.git("show", "HEAD~2:a.py")).isEqualTo("top" + middle + "END");
    assertThat(box.status()).isEmpty();
  }

  @Test
  void aHookThatRefusesALaterCommitLeavesNoneOfTheSeries() {
    Sandbox box = Sandbox.fixture(temp).hook("commit-msg", "! grep README \"$1\"");
    String before = box.state();
    assertThat(Shell.run(box, "", "commit", "--split", "--stage", "--yes").code()).isEqualTo(1);
    assertThat(box.state()).isEqualTo(before);
  }
}
