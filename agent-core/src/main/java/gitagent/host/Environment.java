package gitagent.host;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * The process's surroundings, handed in by a front end so that the core never reads them itself.
 *
 * @param terminal whether a person is at a terminal that git may use for a passphrase
 * @param trace hears of each git command and each failure
 */
public record Environment(
    Map<String, String> variables, Path directory, boolean terminal, Trace trace) {
  public Environment {
    variables = Map.copyOf(variables);
  }

  public Environment(Map<String, String> variables, Path directory, boolean terminal) {
    this(variables, directory, terminal, Trace.NONE);
  }

  /** A variable's value; a blank one counts as unset. */
  public Optional<String> get(String name) {
    return Optional.ofNullable(variables.get(name)).filter(value -> !value.isBlank());
  }

  public Environment in(Path other) {
    return new Environment(variables, directory.resolve(other).normalize(), terminal, trace);
  }

  /** The same, with these variables in place of all that it has. */
  public Environment withVariables(Map<String, String> others) {
    return new Environment(others, directory, terminal, trace);
  }

  /** The same, for work that nobody at the terminal is waiting to answer. */
  public Environment withoutTerminal() {
    return new Environment(variables, directory, false, trace);
  }

  public Environment tracedBy(Trace listener) {
    return new Environment(variables, directory, terminal, listener);
  }

  public Path home() {
    return Path.of(get("HOME").orElseGet(() -> System.getProperty("user.home")));
  }

  public Path configHome() {
    return xdg("XDG_CONFIG_HOME", ".config");
  }

  public Path dataHome() {
    return xdg("XDG_DATA_HOME", ".local/share");
  }

  public Path stateHome() {
    return xdg("XDG_STATE_HOME", ".local/state");
  }

  private Path xdg(String variable, String fallback) {
    return get(variable)
        .map(Path::of)
        .filter(Path::isAbsolute)
        .orElseGet(() -> home().resolve(fallback))
        .resolve("git-agent");
  }
}
