package gitagent.git;

import gitagent.host.Cancellation;
import gitagent.host.Environment;
import gitagent.host.Exit;
import gitagent.host.PosixShell;
import gitagent.host.Program;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The editor or the pager that git would start for this person.
 *
 * @param command shell text, as it is for git
 */
public record ChosenProgram(String command) {
  private static final Duration LIMIT = Duration.ofDays(7);

  /** A program that draws on the screen must do so even if our own output goes to a file. */
  private static final String ON_SCREEN = "[ -t 1 ] || exec >&2; ";

  public static Optional<ChosenProgram> editor(Environment environment) {
    return of("GIT_EDITOR", environment);
  }

  /** Empty if the person has turned paging off. */
  public static Optional<ChosenProgram> pager(Environment environment) {
    return of("GIT_PAGER", environment).filter(pager -> !pager.command.equals("cat"));
  }

  /** Our other git commands are told not to edit or page, so this one is started directly. */
  private static Optional<ChosenProgram> of(String variable, Environment environment) {
    Exit<String> found =
        new Program(
                List.of("git", "var", variable),
                environment.directory(),
                environment.variables(),
                LIMIT)
            .run(null, new Cancellation());
    return Optional.of(found.out().strip())
        .filter(text -> found.ok() && !text.isEmpty())
        .map(ChosenProgram::new);
  }

  /** Runs it with arguments, on the terminal if there is one, until the person closes it. */
  public Exit<String> open(List<String> args, Environment environment, Cancellation cancellation) {
    List<String> argv = PosixShell.command(ON_SCREEN + command + " \"$@\"", args);
    Program program = new Program(argv, environment.directory(), environment.variables(), LIMIT);
    return environment.terminal()
        ? program.attended(null, cancellation)
        : program.run(null, cancellation);
  }

  /** Shows a text in it, and says whether the shell could start it. Ctrl-C is the pager's own. */
  public boolean page(String text, Environment environment) {
    Map<String, String> variables = new HashMap<>(environment.variables());
    // Git sets the same, so that colours pass and the text stays on the screen.
    variables.putIfAbsent("LESS", "FRX");
    variables.putIfAbsent("LV", "-c");
    int status =
        new Program(
                PosixShell.command(command, List.of()), environment.directory(), variables, LIMIT)
            .attended(Program.Feed.of(text), new Cancellation())
            .code();
    return status != 126 && status != 127;
  }
}
