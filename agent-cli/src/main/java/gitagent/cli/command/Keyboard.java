package gitagent.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.cli.render.Escapes;
import gitagent.error.Failure;
import gitagent.host.Cancellation;
import java.io.IOError;
import java.io.IOException;
import java.util.Optional;
import org.jline.keymap.KeyMap;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.reader.Widget;
import org.jline.terminal.Attributes;
import org.jline.terminal.Size;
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
    // A new pseudo-terminal may have no size, and JLine would then hide every prompt.
    if (!terminal.getType().startsWith(Terminal.TYPE_DUMB)
        && (terminal.getWidth() == 0 || terminal.getHeight() == 0)) {
      terminal.setSize(new Size(80, 24));
    }
    terminal.handle(Terminal.Signal.INT, signal -> interrupts.interrupt());
  }

  /** A line editor that takes text as typed: no history expansion, no escapes. */
  public LineReader editor(LineReaderBuilder builder) {
    LineReader editor =
        builder
            .terminal(terminal)
            .appName("git-agent")
            .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
            .option(LineReader.Option.INSERT_TAB, false)
            .build();
    // Ctrl-C is read as a key. As a signal it arrives late, and eats what is typed after it.
    editor.getWidgets().put(LineReader.CALLBACK_INIT, this::stopSignallingInterrupts);
    Widget interrupt =
        () -> {
          throw new UserInterruptException(editor.getBuffer().toString());
        };
    editor.getKeyMaps().values().forEach(keys -> keys.bind(interrupt, KeyMap.ctrl('C')));
    return editor;
  }

  /** Makes Ctrl-C an ordinary key. The editor restores the terminal when the line ends. */
  private boolean stopSignallingInterrupts() {
    Attributes attributes = terminal.getAttributes();
    attributes.setControlChar(Attributes.ControlChar.VINTR, 0);
    terminal.setAttributes(attributes);
    return true;
  }

  /** The height of the screen, or 0 if it is not known. */
  int rows() {
    return terminal.getHeight();
  }

  /** Text as a JLine prompt, in which a percent sign would start a directive. */
  public static String prompt(String styled) {
    return styled.replace("%", "%%");
  }

  @Override
  public Optional<String> ask(String question, String draft, Cancellation cancellation) {
    LineReader editor = editor(LineReaderBuilder.builder());
    Attributes before = terminal.enterRawMode();
    try {
      discardTypedAhead();
      cancellation.check();
      return Optional.of(editor.readLine(prompt(Escapes.line(question)), null, draft).strip());
    } catch (EndOfFileException | IOError closed) {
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
