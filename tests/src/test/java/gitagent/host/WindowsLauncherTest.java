package gitagent.host;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.testing.PlainRepository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class WindowsLauncherTest {
  private static final Path LAUNCHER = Path.of("../bin/git-agent.cmd");

  @Test
  void itGivesJavaEveryFlagThatTheShellLauncherGives() throws IOException {
    String shell = Files.readString(Path.of("../bin/git-agent"));
    List<String> flags =
        Pattern.compile("-X[\\w:+=-]+|-D[\\w.]+=[\\w-]*|--enable-[\\w=-]+")
            .matcher(shell)
            .results()
            .map(MatchResult::group)
            // Windows has no class archive and no locale variable, and Java finds its console.
            // It finds the temporary directory too. The name of the jar is for Maven.
            .filter(
                flag ->
                    !flag.matches(
                        ".*(Class|Archive|share:(dump|off)|lcAll|terminals|tmpdir|\\.jar=).*"))
            .toList();

    assertThat(Files.readString(LAUNCHER)).contains(flags).contains("-XX:TieredStopAtLevel=1");
  }

  @Nested
  @EnabledOnOs(OS.WINDOWS)
  class Started {
    private PlainRepository repo;
    private Path launcher;
    private Path jar;
    private Map<String, String> variables;

    @BeforeEach
    void install(@TempDir Path folder) throws IOException {
      repo = new PlainRepository(folder);
      Path home = folder.resolve("my tools (x86)");
      launcher = Files.createDirectories(home.resolve("bin")).resolve("git-agent.cmd");
      jar = Files.createDirectories(home.resolve("lib")).resolve("git-agent.jar");
      Files.copy(LAUNCHER, launcher);
      Files.copy(Path.of("../agent-cli/target/git-agent.jar"), jar);
      variables = new HashMap<>(repo.environment.variables());
      variables.put("JAVA_HOME", System.getProperty("java.home"));
    }

    @Test
    void itPassesOnTheInputTheArgumentsAndTheExitCode() throws IOException {
      repo.write("notes.txt", "one\n");

      assertThat(launch("show status\n").out()).contains("notes.txt");
      assertThat(launch("", "tool", "no_such_tool").code()).isEqualTo(2);
    }

    @Test
    void itFindsJavaOnPathAndNotInTheRepository() throws IOException {
      repo.write("java.cmd", "@echo planted\r\n");
      variables.put("PATH", variables.remove("JAVA_HOME") + "\\bin");

      assertThat(launch("", "--version").out()).startsWith("git-agent ");
    }

    @Test
    void whatIsMissingIsNamedAndNeverBlocksACodingAgent() throws IOException {
      variables.put("JAVA_HOME", "C:\\no (such) java");
      cannotStart("JAVA_HOME is");
      variables.remove("JAVA_HOME");
      variables.put("PATH", repo.root.toString());
      cannotStart("There is no java");
      Files.delete(jar);
      cannotStart("is missing");
    }

    private void cannotStart(String why) {
      Exit<String> exit = launch("", "--version");
      assertThat(exit.err()).contains(why, "hint: ");
      assertThat(exit.code()).isEqualTo(2);
      assertThat(launch("", "hook", "claude").code()).isEqualTo(1);
    }

    private Exit<String> launch(String input, String... args) {
      List<String> argv = Stream.concat(Stream.of(launcher.toString()), Stream.of(args)).toList();
      return new Program(argv, repo.root, variables, Duration.ofMinutes(3))
          .run(Program.Feed.of(input), new Cancellation());
    }
  }
}
