package gitagent.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import gitagent.contract.Result;
import gitagent.testing.Driver;
import gitagent.testing.PlainRepository;
import gitagent.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Changes and their undo under the settings and names that are usual on macOS and Windows. */
@Tag("slow")
class UndoOnEverySystemTest {
  private static final String DECOMPOSED = "re\u0301sume\u0301/cafe\u0301.txt";

  private PlainRepository repo;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    repo = new PlainRepository(folder);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "ignoreCase=true",
        "fileMode=false",
        "symlinks=false",
        "autocrlf=true",
        "autocrlf=input"
      })
  void everyByteComesBackUnderACoreSetting(String setting) throws IOException {
    if (!setting.isEmpty()) {
      repo.git("config", "core." + setting.split("=", 2)[0], setting.split("=", 2)[1]);
    }
    for (String name : List.of("Notes.txt", "run.sh", "link", "文档/说明.txt", DECOMPOSED)) {
      repo.write(name, "one\n");
    }
    repo.git("add", "-A");
    repo.git("update-index", "--chmod=+x", "run.sh");
    if (setting.startsWith("symlinks")) {
      repo.git("update-index", "--cacheinfo", "120000," + repo.git("rev-parse", ":link") + ",link");
    }
    repo.git("commit", "-qm", "Start");
    repo.git("switch", "-qc", "topic");
    repo.write("topic/new.txt", "new\n");
    repo.git("add", "topic");
    repo.git("commit", "-qm", "Add a topic");
    repo.git("switch", "-q", "main");
    for (String name : List.of("run.sh", "link", "文档/说明.txt", DECOMPOSED, "new e\u0301.txt")) {
      repo.write(name, "one\r\ntwo\nthree");
    }
    FileModes.makeExecutable(repo.write("Notes.txt", "staged\r\n"));
    repo.git("add", "Notes.txt");
    assertThat(repo.write("locked.txt", "mine").toFile().setReadOnly()).isTrue();

    isUndone("run_git", "args", List.of("reset", "--hard", "topic"));
    isUndone("run_git", "args", List.of("clean", "-fd"));
    isUndone("discard_changes", "path", ".");
    isUndone("stash_push");
    isUndone("switch_branch", "name", "topic");
    isUndone("commit_changes", "message", "Say \"hi\" in C:\\ and 中文", "all", true);
  }

  @Test
  void wordsThatNoWindowsFileCouldBeCalledStillWorkAsPatternsAndRevisions() throws IOException {
    repo.write("src/a.py", "one\n");
    repo.commitAll("Start");
    repo.write("src/a.py", "two\n");

    isUndone("run_git", "args", List.of("add", "*.py"));
    isUndone("run_git", "args", List.of("checkout", "--", ":/src/a.py"));
    assertThat(repo.driver().ok("run_git", "args", List.of("show", "HEAD:src/a.py")).toString())
        .contains("one");
    assertThat(
            Shell.run(repo.environment.in(Path.of("src")), "", "git diff HEAD:src/a.py a.py").out())
        .contains("+two");
    assertThat(Shell.run(repo.environment, "", "what changed?").out()).contains("src/a.py");
  }

  @Test
  void anExecutableThatIsOnlyIntendedKeepsItsModeWhereGitIgnoresModes() throws IOException {
    repo.git("config", "core.fileMode", "false");
    repo.write("a", "one\n");
    repo.commitAll("Start");
    repo.write("run.sh", "true\n");
    repo.git("add", "-N", "--chmod=+x", "run.sh");

    isUndone("run_git", "args", List.of("reset", "--hard"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"one\n", "two\n"})
  void aNameThatChangesOnlyInCaseGetsItsSpellingBack(String text) throws IOException {
    repo.write("src/app.txt", "one\n");
    repo.write("readme", "one\n");
    repo.commitAll("Start");
    repo.git("switch", "-qc", "topic");
    repo.git("rm", "-qr", "src", "readme");
    repo.write("Src/app.txt", text);
    repo.write("README", text);
    repo.commitAll("Rename");
    repo.git("switch", "-q", "main");

    isUndone("switch_branch", "name", "topic");
    isUndone("merge_branch", "target", "topic");
    isUndone("run_git", "args", List.of("mv", "readme", "ReadMe"));
    repo.write("readme", "edited\n");
    isUndone("run_git", "args", List.of("reset", "--hard", "topic"));
  }

  @Test
  void anEditIsSavedThoughTheDiskSpellsItsFileOtherwise() throws IOException {
    repo.write("readme", "one\n");
    repo.write(".gitignore", "*.log\n");
    repo.commitAll("Start");
    assumeTrue(Files.exists(repo.root.resolve("README")), "this disk tells upper from lower case");
    repo.git("switch", "-qc", "topic");
    repo.write("Run.log", "theirs\n");
    repo.git("add", "-f", "Run.log");
    repo.git("commit", "-qm", "Add a log");
    repo.git("switch", "-q", "main");
    repo.write("run.log", "mine\n");

    isUndone("switch_branch", "name", "topic");

    Files.delete(repo.root.resolve("readme"));
    repo.write("README", "edited\n");
    Driver driver = repo.driver();
    driver.ok("discard_changes", "path", "readme");
    driver.ok("undo");
    assertThat(repo.root.resolve("README")).hasContent("edited\n");
  }

  private void isUndone(String tool, Object... args) throws IOException {
    String call = tool + List.of(args);
    String before = repo.state();
    Driver driver = repo.driver();

    Result result = driver.call(tool, args);
    assertThat(result.ok()).as("%s: %s", call, result.toJson()).isTrue();
    assertThat(result.toJson().path("warnings").toString()).as(call).doesNotContain("preview");
    assertThat(repo.state()).as(call).isNotEqualTo(before);

    driver.ok("undo");
    assertThat(repo.state()).as(call).isEqualTo(before);
  }
}
