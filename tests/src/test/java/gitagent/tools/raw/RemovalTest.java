package gitagent.tools.raw;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.contract.Risk;
import gitagent.error.ErrorCode;
import gitagent.guard.Consent;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RemovalTest {
  private final Sandbox box;
  private final RawGit git;

  RemovalTest(@TempDir Path directory) {
    box = Sandbox.fixture(directory);
    git = new RawGit(box);
  }

  @Test
  void deletingATrackedFileIsDestructiveOnlyIfItHasEdits() {
    git.ok(Risk.WRITE, "rm config.ini");
    assertThat(box.status()).contains("D  config.ini");
    git.ok(Risk.DESTRUCTIVE, "rm -rf src");
    assertThat(git.losses()).contains("src/app.py").doesNotContain("utils.py");
  }

  @Test
  void aSubmoduleGoesOnlyWithNoWorkInItAndUndoChecksItOutAgain() {
    box.sh(
        """
        git -c protocol.file.allow=always submodule -q add "$PWD/../origin.git" lib
        git commit -qm 'Add lib'; mkdir lib/__pycache__; echo 1 >lib/__pycache__/a
        """);
    git.fails(Consent.Level.EVERYTHING, ErrorCode.DIRTY_WORKTREE, "submodule deinit -f lib");
    git.fails(Consent.Level.EVERYTHING, ErrorCode.DIRTY_WORKTREE, "rm -f lib");
    box.sh("rm -r lib/__pycache__");

    git.undoable(Risk.WRITE, "rm lib");
    git.undoable(Risk.WRITE, "submodule deinit lib");
    assertThat(box.at("lib").branch()).isEqualTo("main");
  }
}
