package gitagent.host;

import java.util.ArrayList;
import java.util.List;

/** The shell that git gives editors, pagers and aliases to. On Windows it is the one git brings. */
public final class PosixShell {
  static final String NAME = "sh";

  private PosixShell() {}

  /** The argument list that runs shell text, which finds the arguments in {@code "$@"}. */
  public static List<String> command(String text, List<String> args) {
    List<String> argv = new ArrayList<>(List.of(NAME, "-c", text, NAME));
    argv.addAll(args);
    return argv;
  }

  /** The argument list that runs a line in the shell that the person has chosen. */
  public static List<String> own(String line, Environment environment) {
    return List.of(environment.get("SHELL").orElse(NAME), "-c", line);
  }
}
