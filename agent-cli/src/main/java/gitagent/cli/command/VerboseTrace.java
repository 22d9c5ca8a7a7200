package gitagent.cli.command;

import gitagent.cli.render.Printer;
import gitagent.cli.render.TextStyle;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.host.Program;
import gitagent.host.Trace;
import gitagent.secret.Redactor;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.WeakHashMap;

/** What {@code --verbose} prints: each git command, and where an internal fault arose. */
public final class VerboseTrace implements Trace {
  private static final int LONGEST_LINE = 2_000;

  private final Printer err;
  private final Path start;
  private final Set<Failure> shown = Collections.newSetFromMap(new WeakHashMap<>());

  /** Takes the directory that the command line names. */
  public VerboseTrace(Printer err, Path start) {
    this.err = err;
    this.start = real(start);
  }

  @Override
  public void ran(Program program, Duration time, OptionalInt exitCode) {
    List<String> argv = program.argv();
    int first = 1;
    // The same settings come before every subcommand, and would bury it.
    while (first < argv.size() && argv.get(first).matches("-c|--no-pager")) {
      first += argv.get(first).equals("-c") ? 2 : 1;
    }
    List<String> words = argv.stream().skip(first).map(Redactor::redact).toList();
    String command = Redactor.redact(GitCommand.of(words).display());
    String line =
        "["
            + time.toMillis()
            + " ms] "
            + (command.length() > LONGEST_LINE ? command.substring(0, LONGEST_LINE) + "…" : command)
            + (start.startsWith(real(program.directory()))
                ? ""
                : " (in " + program.directory() + ")")
            + (exitCode.isEmpty()
                ? " (did not finish)"
                : exitCode.getAsInt() == 0 ? "" : " (exit " + exitCode.getAsInt() + ")");
    err.line(TextStyle.DIM, line);
  }

  @Override
  public synchronized void failed(Failure failure) {
    Throwable cause = failure.getCause() == null ? failure : failure.getCause();
    if (failure.code() == ErrorCode.INTERNAL && shown.add(failure)) {
      StringWriter stack = new StringWriter();
      cause.printStackTrace(new PrintWriter(stack));
      err.block(Redactor.redact(stack.toString()));
    }
  }

  /** Git reports the repository's root with links resolved. */
  private static Path real(Path directory) {
    try {
      return directory.toRealPath();
    } catch (IOException gone) {
      return directory;
    }
  }
}
