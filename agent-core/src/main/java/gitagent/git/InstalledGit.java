package gitagent.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.host.Cancellation;
import gitagent.host.Environment;
import gitagent.host.Exit;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** What the user's git can tell without a repository. */
public record InstalledGit(Environment environment) {
  /** Git's own words, such as {@code git version 2.39.5}. */
  public String version() {
    return read(GitCommand.of("version")).out().strip();
  }

  /** The name and address that a commit made here would carry, if git can tell. */
  public Optional<String> identity() {
    Exit<String> ident = read(GitCommand.of("var", "GIT_AUTHOR_IDENT"));
    return ident.ok()
        ? Optional.of(ident.out().substring(0, ident.out().lastIndexOf('>') + 1))
        : Optional.empty();
  }

  /** The config in force in the environment's directory, as {@link Repo#config()} gives it. */
  public Map<String, String> config() {
    Map<String, String> found = new HashMap<>();
    for (String record : read(GitCommand.of("config", "-z", "--list")).out().split("\0", -1)) {
      String[] pair = record.split("\n", 2);
      found.put(pair[0], pair.length == 2 ? pair[1] : "true");
    }
    return found;
  }

  private Exit<String> read(GitCommand command) {
    return GitProcess.reading(command, environment.directory(), environment).stream(
        null, out -> new String(out.readAllBytes(), UTF_8), new Cancellation());
  }
}
