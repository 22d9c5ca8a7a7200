package gitagent.git;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gitagent.testing.Sandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RepoTest {
  @TempDir Path temp;

  @Test
  void statusSeparatesStagedUnstagedAndUntracked() {
    Status status = Sandbox.fixture(temp).repo().status();

    assertThat(status.branch()).isEqualTo("feature/login");
    assertThat(RepoPath.names(status.staged())).containsExactly("README.md");
    assertThat(RepoPath.names(status.unstaged())).containsExactly("src/app.py");
    assertThat(status.untrackedNames()).containsExactly("notes.txt");
    assertThat(status.stashCount()).isEqualTo(1);
  }

  @Test
  void aRepositoryWithNoCommitHasABranchButNoHead() {
    Repo repo = Sandbox.empty(temp).write("中文 \n.txt", "x").repo();

    assertThat(repo.branch()).contains("main");
    assertThat(repo.status().head()).isNull();
    assertThat(repo.status().untrackedNames()).containsExactly("中文 \n.txt");
    assertThatThrownBy(() -> repo.require("HEAD")).hasMessage("There is no commit yet.");
  }

  @Test
  void readsWorkWhileAnotherGitHoldsTheIndexAndWritesNeverDeleteItsLock() {
    Sandbox box = Sandbox.fixture(temp).write(".git/index.lock", "");

    assertThat(box.repo().commit("HEAD").subject()).isEqualTo("wip");
    assertThat(RepoPath.names(box.repo().status().staged())).containsExactly("README.md");
    assertThatThrownBy(() -> new GitWriter(box.repo()).run(GitCommand.of("add", "notes.txt")))
        .hasMessageContaining("index.lock");
    assertThat(box.exists(".git/index.lock")).isTrue();
  }

  @Test
  void gitDirInTheEnvironmentDoesNotChooseTheRepository() {
    Sandbox box = Sandbox.fixture(temp);
    box.variables.put("GIT_DIR", box.root.resolve("../origin.git").toString());

    assertThat(box.repo().stashes()).extracting(Stash::name).containsExactly("stash@{0}");
  }
}
