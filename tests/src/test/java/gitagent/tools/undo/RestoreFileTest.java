package gitagent.tools.undo;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.contract.Result;
import gitagent.contract.Risk;
import gitagent.error.ErrorCode;
import gitagent.guard.Consent;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RestoreFileTest {
  private final Sandbox box;
  private final Driver agent;

  RestoreFileTest(@TempDir Path directory) {
    box = Sandbox.fixture(directory);
    agent = Driver.script(box);
  }

  @Test
  void aDeletedFileIsFoundByItsNameAlone() {
    String text = box.read("tests/test_login.py");
    box.sh("git rm -q tests/test_login.py; git commit -qm Drop");

    assertThat(
            agent
                .fails(ErrorCode.NOT_FOUND, "restore_file", "path", "legacy.py", "ref", "main")
                .hint())
        .contains("Add helpers");
    agent.level(Consent.Level.WRITES).ok("restore_file", "path", "test_login.py");
    assertThat(box.read("tests/test_login.py")).isEqualTo(text);
  }

  @Test
  void restoringOverEditsIsDestructiveAndKeepsADirectorysNewerFiles() {
    Result result = agent.call("restore_file", "path", "src", "ref", "v1.0.0");

    assertThat(result.risk()).isEqualTo(Risk.DESTRUCTIVE);
    assertThat(box.read("src/app.py")).startsWith("def greet():");
    assertThat(box.status()).containsExactly("M  README.md", " M src/app.py", "?? notes.txt");
  }

  @Test
  void theNewestVersionComesBackWhereverAMergeDroppedIt() {
    box.sh(
        """
    git commit -qam Edits; echo 1 >b.txt; git add b.txt; git commit -qm One; git branch late
    git switch -qc s; git rm -q b.txt; echo side >src/side.txt; git add src; git commit -qm Side
    git switch -q -; echo 2 >b.txt; git commit -qam Two
    git merge s || git rm -qf b.txt src/side.txt; git commit -qm Merge
    git switch -q late; git commit -q --allow-empty -m Late; git switch -q -; git merge -q --no-edit late
    """);
    agent.ok("restore_file", "path", "b.txt");
    agent.ok("restore_file", "path", "side.txt");
    assertThat(box.read("b.txt")).isEqualTo("2\n");
    assertThat(box.read("src/side.txt")).isEqualTo("side\n");
  }

  @Test
  void aStagedDeletionInsideADirectoryIsTakenBackAndOtherStagedWorkStays() {
    box.sh("git add src/app.py; git rm -q src/utils.py");
    agent.ok("restore_file", "path", "src");
    assertThat(box.status()).containsExactly("M  README.md", "MM src/app.py", "?? notes.txt");
  }

  @Test
  void aFileOfACommitIsFoundByItsName() {
    assertThat(agent.ok("restore_file", "path", "app.py", "ref", "v1.0.0").path("path").asText())
        .isEqualTo("src/app.py");
  }
}
