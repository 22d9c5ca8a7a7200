package gitagent.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.cli.render.Escapes;
import gitagent.error.Failure;
import gitagent.host.Cancellation;
import java.io.IOException;
import java.util.Optional;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Attributes;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** The person's terminal. It is in raw mode only while a line is being read. */
public final class Keyboard implements Prompter {
  /** A paste can arrive in bursts, so input counts as drained only after this much quiet. */
  private static final long QUIET_MILLIS = 40;

  private final Terminal terminal;

  Keyboard(Stdio stdio, Interrupts interrupts, boolean json) {
    try {
      terminal =
          TerminalBuilder.builder()
              .system(true)
              .systemOutput(
                  stdio.outIsTerminal() && !(json && stdio.errIsTerminal())
                      ? TerminalBuilder.SystemOutput.SysOut
                      : TerminalBuilder.SystemOutput.SysErr)
              .encoding(UTF_8)
              .ffm(false)
              .jansi(false)
              .jna(false)
              .dumb(true)
              .build();
    } catch (IOException e) {
      throw Failure.io("open the terminal", e);
    }
    terminal.handle(Terminal.Signal.INT, signal -> interrupts.interrupt());
  }

  public Terminal terminal() {
    return terminal;
  }

  /** A line editor that takes text as typed: no history expansion, no escapes. */
  public LineReaderBuilder editor() {
    return LineReaderBuilder.builder()
        .terminal(terminal)
        .appName("git-agent")
        .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
        .option(LineReader.Option.INSERT_TAB, false);
  }

  /** Text as a JLine prompt, in which a percent sign would start a directive. */
  public static String prompt(String styled) {
    return styled.replace("%", "%%");
  }

  @Override
  public Optional<String> ask(String question, String draft, Cancellation cancellation) {
    LineReader editor = editor().build();
    Attributes before = terminal.enterRawMode();
    try {
      discardTypedAhead();
      cancellation.check();
      return Optional.of(editor.readLine(prompt(Escapes.line(question)), null, draft).strip());
    } catch (EndOfFileException e) {
      return Optional.empty();
    } catch (UserInterruptException e) {
      cancellation.cancel();
      throw Cancellation.interrupted();
    } catch (IOException e) {
      throw Failure.io("read from the terminal", e);
    } finally {
      terminal.setAttributes(before);
    }
  }

  /** What was typed before the question was shown cannot be an answer to it. */
  private void discardTypedAhead() throws IOException {
    int read;
    do {
      read = terminal.reader().read(QUIET_MILLIS);
    } while (read >= 0);
  }
}
