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
}
