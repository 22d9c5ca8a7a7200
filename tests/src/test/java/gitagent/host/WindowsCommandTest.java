package gitagent.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WindowsCommandTest {
  private static final String GIT = "C:\\Program Files\\Git\\cmd\\git.exe";
  private static final String SH = "C:\\Program Files\\Git\\bin\\sh.exe";

  private final Path repo = Jimfs.newFileSystem(Configuration.windows()).getPath("C:\\repo");
  private final Map<String, String> variables =
      Platform.WINDOWS.variables(
          Map.of(
              "Path", ".;;C:\\bad|entry;\"C:\\Program Files\\Git\\cmd\";C:\\node",
              "PathExt", ".JS;.EXE;.CMD"));

  @BeforeEach
  void install() throws IOException {
    for (String name :
        List.of(
            GIT,
            SH,
            "git.exe",
            "check",
            "C:\\node\\npm",
            "C:\\node\\npm.js",
            "C:\\node\\npm.cmd")) {
      Files.createDirectories(repo.resolve(name).getParent());
      Files.createFile(repo.resolve(name));
    }
  }

  @Test
  void aProgramComesFromPathAndNeverFromTheRepository() throws IOException {
    assertThat(command("git", "status")).containsExactly(GIT, "status");
    assertThatThrownBy(() -> command("check")).isInstanceOf(IOException.class);
  }

  @Test
  void quotesBackslashesAndEmptyArgumentsAreEscapedForTheCRuntime() throws IOException {
    assertThat(command("git", "Say \"hi\"", "", "a\\b c\\", "a\\\"b", "*.c"))
        .containsExactly(
            GIT, "\"Say \\\"hi\\\"\"", "\"\"", "\"a\\b c\\\\\"", "\"a\\\\\\\"b\"", "\"*.c\"");
  }

  @Test
  void aScriptIsStartedByTheShellThatGitBrings() throws IOException {
    assertThat(command(".\\check", "a\\\\b"))
        .containsExactly(
            SH, "-c", "\"exec \\\"$@\\\"\"", "sh", "C:/repo/./check", "\"a\\\\\\\\b\"");
  }

  @Test
  void aMissingShellIsNamed() throws IOException {
    Files.delete(repo.resolve(SH));

    assertThatThrownBy(() -> command("./check")).hasMessageContaining("no sh.exe");
  }

  @Test
  void aBatchFileGetsNoArgumentThatCmdWouldActOn() throws IOException {
    assertThat(command("npm", "test", "a&b"))
        .containsExactly("C:\\node\\npm.cmd", "test", "\"a&b\"");
    for (String arg : List.of("a\"&b", "%PATH%", "a\nb")) {
      assertThatThrownBy(() -> command("npm", arg)).hasMessageContaining("batch file");
    }
  }

  @Test
  void otherSystemsGetTheArgumentsAndVariablesAsTheyAre() throws IOException {
    List<String> argv = List.of("git", "a \"b\"");
    Platform mac = Platform.named("Mac OS X");

    assertThat(mac.command(argv, repo, variables)).isEqualTo(argv);
    assertThat(mac.variables(Map.of("no_proxy", "a"))).containsOnlyKeys("no_proxy");
  }

  private List<String> command(String... argv) throws IOException {
    return Platform.named("Windows 11").command(List.of(argv), repo, variables);
  }
}
