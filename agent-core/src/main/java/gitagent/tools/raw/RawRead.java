package gitagent.tools.raw;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.contract.Action;
import gitagent.contract.Outcome;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.Repo;
import gitagent.host.Exit;
import gitagent.host.TerminalText;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** A read whose output is cut at a whole line, however much git has to say. */
record RawRead(GitCommand command, UnaryOperator<String> filter) implements Action {
  private static final int MOST_BYTES = 48_000;

  @Override
  public List<String> commands() {
    return List.of(command.display());
  }

  @Override
  public String apply(GitWriter git) {
    return read(git.repo()).out();
  }

  Outcome outcome(Repo repo) {
    Exit<String> exit = read(repo);
    return outcome(command.display(), exit.code(), exit.out());
  }

  /** Text over the limit is passed on longer than the limit, so that the cut can be told. */
  private Exit<String> read(Repo repo) {
    Exit<byte[]> exit = repo.stream(withWordsMarked(), out -> out.readNBytes(2 * MOST_BYTES));
    boolean stopped = exit.out().length == 2 * MOST_BYTES;
    // Exit 1 without a complaint is an answer: no match, a difference, not an ancestor.
    if (!exit.ok() && !stopped && (exit.code() != 1 || !exit.err().isBlank())) {
      throw new Failure(
          ErrorCode.GIT_FAILED,
          "git " + command.args().get(0) + " failed: " + exit.err().strip(),
          "Check the names and options given.");
    }
    String output = new String(exit.out(), UTF_8);
    // Any other escape is part of a file or a message, which must be shown as it is.
    boolean coloured =
        command.args().stream().anyMatch(arg -> arg.matches("(?s)--color.*|.*%(C|\\(color).*"));
    return new Exit<>(
        stopped ? 0 : exit.code(),
        filter.apply(coloured ? TerminalText.uncoloured(output) : output),
        "");
  }

  /** Where only colour would tell the old words from the new, brackets do. */
  private GitCommand withWordsMarked() {
    List<String> args = new ArrayList<>(command.args());
    args.subList(0, args.contains("--") ? args.indexOf("--") : args.size())
        .replaceAll(
            arg ->
                arg.replaceFirst("^(--color-words|--word-diff=color)$", "--word-diff=plain")
                    .replaceFirst("^--color-words=", "--word-diff-regex="));
    return new GitCommand(args, command.feed(), command.variables());
  }

  static Outcome outcome(String command, int exitCode, String whole) {
    byte[] bytes = whole.getBytes(UTF_8);
    boolean cut = bytes.length > MOST_BYTES;
    String output = cut ? new String(bytes, 0, MOST_BYTES, UTF_8) : whole;
    if (cut && output.contains("\n")) {
      output = output.substring(0, output.lastIndexOf('\n') + 1);
    }
    String summary =
        "Ran "
            + (command.endsWith(" --") ? command.substring(0, command.length() - 3) : command)
            + (exitCode == 0 ? "." : ", which exited with 1.");
    return Outcome.of(summary)
        .with("command", command)
        .with("exit_code", exitCode)
        .with("output", output)
        .with("truncated", cut)
        .showing(output)
        .warning(
            cut
                ? List.of("The output is cut at 48 KB. For the rest, use paths, -n or --skip.")
                : List.of());
  }
}
