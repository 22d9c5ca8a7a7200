package gitagent.cli.repos;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.host.Exit;
import gitagent.testing.Sandbox;
import gitagent.testing.Shell;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReposCommandTest {
  @TempDir Path directory;

  @Test
  void outsideARepositoryItAddsWhatItCanListsAndRemoves() {
    Sandbox outside = Sandbox.fixture(directory).at("..");
    assertThat(Shell.run(outside, "", "repos", "add", "repo", "--dry-run").out())
        .contains("Would add");
    assertThat(Shell.run(outside, "", "repos", "--json").out().strip()).isEqualTo("[]");

    Exit<String> added = Shell.run(outside, "", "repos", "add", "nowhere", "repo/src");
    assertThat(added.code()).isEqualTo(2);
    assertThat(added.err()).contains("nowhere is not a directory");
    assertThat(Shell.run(outside, "", "repos").out()).contains("feature/login", "1 repository");

    assertThat(Shell.run(outside, "", "repos", "remove", "other").err())
        .contains("Registered: repo");
    assertThat(Shell.run(outside, "", "repos", "remove", "repo").code()).isZero();
    assertThat(Shell.run(outside, "", "repos").out()).contains("No repository is registered");
  }
}
