package gitagent.cli.repl;

import gitagent.cli.command.Console;
import gitagent.cli.command.Keyboard;
import gitagent.cli.render.TextStyle;
import java.io.IOError;
import java.util.Optional;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;

/** The line editor for requests. Answers to questions use another, so they stay out of history. */
final class RequestEditor {
  private static final int REQUESTS_KEPT = 1000;

  private final Console console;
  private final LineReader reader;

  RequestEditor(Console console, OpenRepositories repositories) {
    this.console = console;
    // A request is prose: an apostrophe opens no quotation and a backslash escapes nothing.
    DefaultParser words = new DefaultParser().quoteChars(new char[0]).escapeChars(new char[0]);
    PrivateHistory history = new PrivateHistory();
    LineReaderBuilder builder =
        LineReaderBuilder.builder()
            .parser(words)
            .completer(new Completions(repositories))
            .history(history)
            .variable(LineReader.HISTORY_SIZE, REQUESTS_KEPT)
            .variable(LineReader.HISTORY_FILE_SIZE, REQUESTS_KEPT)
            .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P > ")
            .option(LineReader.Option.HISTORY_REDUCE_BLANKS, false)
            .option(LineReader.Option.CASE_INSENSITIVE_SEARCH, true);
    reader = console.keyboard().editor(builder);
    PrivateHistory.file(repositories.current().environment())
        .ifPresent(file -> reader.setVariable(LineReader.HISTORY_FILE, file));
    history.attach(reader);
  }

  /** One request, or nothing at Ctrl-D. Ctrl-C drops the line. */
  Optional<String> read(String prompt) {
    try {
      return Optional.of(reader.readLine(Keyboard.prompt(prompt)).strip());
    } catch (UserInterruptException e) {
      if (e.getPartialLine().isEmpty()) {
        console.questions().line(TextStyle.DIM, "Ctrl-D or /exit leaves.");
      }
      return Optional.of("");
    } catch (EndOfFileException | IOError closed) {
      return Optional.empty();
    }
  }
}
