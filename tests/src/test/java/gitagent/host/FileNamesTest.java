package gitagent.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import com.google.common.jimfs.PathNormalization;
import gitagent.contract.WorkPath;
import gitagent.git.Layout;
import gitagent.git.ObjectFormat;
import gitagent.git.RepoPath;
import gitagent.worktree.WorkTree;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileNamesTest {
  private static final String COMPOSED = "caf\u00e9";
  private static final String DECOMPOSED = "cafe\u0301";

  private Path root;
  private Layout layout;

  @BeforeEach
  void onWindows() throws IOException {
    root = Jimfs.newFileSystem(Configuration.windows()).getPath("C:\\work\\repo");
    Files.createDirectories(root.resolve("src"));
    Path git = root.resolve(".git");
    layout = new Layout(root, git, git, "src/", ObjectFormat.SHA1, null);
  }

  @Test
  void aPathFromGitGetsBackslashesAndLosesThemAgain() {
    Path file = RepoPath.of("文档/a b.txt").in(root);

    assertThat(file).hasToString("C:\\work\\repo\\文档\\a b.txt");
    assertThat(FileNames.between(root, file)).isEqualTo("文档/a b.txt");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a:b",
        "D:x",
        "..\\..\\x",
        "src\\a",
        "a?",
        "a*",
        "a\"",
        "a\n",
        "a.",
        "a ",
        "a..",
        "...",
        "a./b"
      })
  void aNameThatWindowsCannotHoldIsNeverTakenForAnotherFile(String name) throws IOException {
    Files.writeString(root.resolve("a"), "mine");
    Files.writeString(root.resolve("src\\a"), "mine");

    Path file = RepoPath.of(name).in(root).normalize();

    assertThat(new WorkTree(root).stat(RepoPath.of(name))).isNull();
    assertThat(file.startsWith(root)).isTrue();
    assertThat(file.toString()).doesNotEndWith(".");
    assertThat(FileNames.between(root, file)).isEqualTo(name);
  }

  @ParameterizedTest
  @CsvSource({
    "src\\app.py, src/app.py",
    ".\\app.py, src/app.py",
    "..\\README.md, README.md",
    ":/docs\\a.md, docs/a.md",
    "C:\\work\\repo\\src\\app.py, src/app.py",
    "C:/WORK/Repo/src/app.py, src/app.py",
    "./*.py, src/*.py",
    "C:\\work\\repo, ."
  })
  void aPathTypedOnWindowsIsReadAsGitWritesIt(String typed, String read) {
    assertThat(WorkPath.resolve(typed, layout)).isEqualTo(read);
  }

  @ParameterizedTest
  @CsvSource({
    "D:\\work\\repo\\a, outside the repository",
    "..\\..\\a, outside the repository",
    "\\\\server\\share\\a, outside the repository",
    ".GIT\\config, git's own folder",
    "GIT~1\\config, git's own folder",
    ".git::$INDEX_ALLOCATION\\config, git's own folder",
    ".g\u200cit\\config, git's own folder",
    ".git.\\config, drops a dot",
    ".env., drops a dot"
  })
  void noOtherSpellingLeadsOutOfTheWorkTree(String typed, String why) {
    assertThatThrownBy(() -> WorkPath.resolve(typed, layout)).hasMessageContaining(why);
  }

  @Test
  void aDecomposedNameIsListedAsGitListsItOnMacOsAlone() throws IOException {
    Configuration apfs =
        Configuration.osX().toBuilder()
            .setNameDisplayNormalization(PathNormalization.NONE)
            .setNameCanonicalNormalization(PathNormalization.NFD)
            .build();
    Path folding = Files.createFile(Jimfs.newFileSystem(apfs).getPath(DECOMPOSED));
    Path exact = Files.createFile(Jimfs.newFileSystem(Configuration.unix()).getPath(DECOMPOSED));

    assertThat(FileNames.rawName(folding, Platform.MACOS)).isEqualTo(RepoPath.of(COMPOSED).raw());
    assertThat(FileNames.rawName(folding, Platform.LINUX)).isEqualTo(RepoPath.of(DECOMPOSED).raw());
    assertThat(FileNames.rawName(exact, Platform.MACOS)).isEqualTo(RepoPath.of(DECOMPOSED).raw());
  }

  @Test
  void aFileUriLosesTheSlashBeforeItsDrive() {
    URI uri = URI.create("file:///c%3A/my%20work");

    assertThat(FileNames.inUri(uri, Platform.WINDOWS)).isEqualTo("c:/my work");
    assertThat(FileNames.inUri(uri, Platform.LINUX)).isEqualTo("/c:/my work");
  }
}
