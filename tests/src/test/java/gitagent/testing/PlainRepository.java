package gitagent.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.GitAgent;
import gitagent.contract.Caller;
import gitagent.host.Cancellation;
import gitagent.host.Environment;
import gitagent.host.Exit;
import gitagent.host.FileModes;
import gitagent.host.FileNames;
import gitagent.host.Platform;
import gitagent.host.Program;
import gitagent.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A repository with a scratch HOME that, unlike a {@link Sandbox}, needs no program but git. */
public final class PlainRepository {
  public final Path root;
  public final Environment environment;

  public PlainRepository(Path directory) throws IOException {
    Path base = directory.toRealPath();
    root = Files.createDirectory(base.resolve("my repo"));
    Files.writeString(
        base.resolve(".gitconfig"),
        "[user]\nname = Alice\nemail = alice@example.com\n[maintenance]\nauto = false\n");
    Map<String, String> variables = Platform.CURRENT.variables(System.getenv());
    variables.keySet().retainAll(Set.of("PATH", "PATHEXT", "SYSTEMROOT", "TEMP", "TMP"));
    variables.putAll(Map.of("HOME", base.toString(), "GIT_CONFIG_NOSYSTEM", "1"));
    environment = new Environment(variables, root, false);
    git("init", "-q", "--template=", "-b", "main");
  }

  public Driver driver() {
    return new Driver(GitAgent.open(environment, Settings.Flags.NONE), "user", Caller.Kind.SCRIPT);
  }

  public String git(String... args) {
    List<String> argv = Stream.concat(Stream.of("git"), Stream.of(args)).toList();
    Exit<String> exit =
        new Program(argv, root, environment.variables(), Duration.ofMinutes(3))
            .stream(null, out -> new String(out.readAllBytes(), UTF_8), new Cancellation());
    if (!exit.ok()) {
      throw new AssertionError(argv + ": " + exit.err());
    }
    return exit.out().strip();
  }

  public Path write(String path, String text) throws IOException {
    Files.createDirectories(root.resolve(path).getParent());
    return Files.writeString(root.resolve(path), text);
  }

  public void commitAll(String message) {
    git("add", "-A");
    git("commit", "-qm", message);
  }

  /** The refs, the index, and each file's spelling, permissions and bytes. */
  public String state() throws IOException {
    StringBuilder state = new StringBuilder(git("symbolic-ref", "HEAD"));
    state.append('\n').append(git("show-ref")).append('\n').append(git("ls-files", "-s", "-v"));
    try (Stream<Path> all = Files.walk(root)) {
      for (Path file :
          all.filter(path -> !path.startsWith(root.resolve(".git"))).sorted().toList()) {
        state.append('\n').append(FileNames.between(root, file));
        if (Files.isRegularFile(file)) {
          state.append(' ').append(FileModes.of(FileModes.stat(file)));
          state.append(' ').append(HexFormat.of().formatHex(Files.readAllBytes(file)));
        }
      }
    }
    return state.toString();
  }
}
