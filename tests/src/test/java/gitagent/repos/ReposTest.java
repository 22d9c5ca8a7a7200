package gitagent.repos;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.host.Cancellation;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import gitagent.text.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReposTest {
  @TempDir Path directory;
  private Sandbox box;
  private RepoList list;

  @BeforeEach
  void open() {
    box = Sandbox.fixture(directory);
    list = new RepoList(box.environment());
  }

  private void add(String... paths) {
    list.add(Stream.of(paths).map(list::rootOf).toList());
  }

  private JsonNode row(String name) {
    return Driver.script(box)
        .ok("repos_overview")
        .path("repos")
        .valueStream()
        .filter(row -> row.path("name").asText().equals(name))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void aRowCountsChangesDistanceAndStashes() {
    box.git("branch", "-u", "origin/main");
    add(".");
    assertThat(Json.write(row("repo")))
        .contains("\"branch\":\"feature/login\"", "\"staged\":1,\"unstaged\":1,\"untracked\":1")
        .contains("\"ahead\":3,\"behind\":1,\"stash_count\":1,\"operation\":null");
    assertThat(RepoStatusTable.gather(box.environment(), new Cancellation()).table())
        .contains(
            "repo        feature/login  1 staged, 1 unstaged, 1 untracked  3 ahead, 1 behind  1 stash");
  }

  @Test
  void anOperationShowsOnlyInTheWorktreeWhereItIsUnderWay() {
    box.git("worktree", "add", "-q", "../linked", "old-experiment");
    box.at("../linked").git("merge", "--no-commit", "main");
    add(".", "../linked");
    assertThat(row("linked").path("operation").asText()).isEqualTo("merge");
    assertThat(row("repo").path("operation").isNull()).isTrue();
  }

  @Test
  void aMissingOrBrokenRepositoryIsARowAndNeverTheOneAroundIt() {
    box.sh("git init -q inner && git init -q ../gone");
    add("inner", "../gone");
    box.sh("rm -r inner/.git/HEAD ../gone");
    assertThat(row("gone").path("state").asText()).isEqualTo("missing");
    assertThat(row("inner").path("state").asText()).isEqualTo("broken");
    list.remove(List.of(list.require("../gone/"), list.require("INNER")));
    assertThat(list.all()).isEmpty();
  }

  @Test
  void oneRepositoryIsRegisteredOnceHoweverItIsNamed() {
    box.sh("ln -s repo ../link");
    add(".", "src", "../link");
    assertThat(list.all()).containsExactly(new RegisteredRepo("repo", box.root));
  }

  @Test
  void foldersOfOneNameGetNamesThatDiffer() {
    box.sh("git init -q ../fork/repo");
    add(".", "../fork/repo");
    assertThat(list.all()).extracting(RegisteredRepo::name).containsExactly("fork/repo", "repo");
  }

  @Test
  void additionsAtTheSameMomentAllCount() {
    IntStream.range(0, 8).parallel().forEach(i -> list.add(List.of(box.base.resolve("r" + i))));
    assertThat(list.all()).hasSize(8);
  }

  @Test
  void aListOfAnotherVersionIsNamedAndNeverOverwritten() {
    String file = box.environment().configHome().resolve("repos.json").toString();
    box.write(file, "{\"version\": 2, \"repos\": []}");
    assertThatThrownBy(() -> add(".")).hasMessageContaining(file).hasMessageContaining("version 1");
    assertThat(box.read(file)).contains("\"version\": 2");
  }
}
