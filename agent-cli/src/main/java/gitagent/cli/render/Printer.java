package gitagent.cli.render;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.text.Json;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** One output stream in UTF-8. Everything is escaped, so any text may be handed to it. */
public final class Printer {
  /** A stretch of a line in one style. */
  public record Span(TextStyle style, String text) {}

  private final PrintStream stream;
  private final boolean colour;
  private boolean midLine;

  public Printer(OutputStream stream, boolean colour) {
    this.stream = new PrintStream(stream, false, UTF_8);
    this.colour = colour;
  }

  /** Exactly one line: a line break in the text is shown as {@code \n}. */
  public void line(String text) {
    line(TextStyle.PLAIN, text);
  }

  public void line(TextStyle style, String text) {
    line(new Span(style, text));
  }

  public void line(Span... spans) {
    StringBuilder line = new StringBuilder();
    for (Span span : spans) {
      line.append(styled(span.style(), span.text()));
    }
    whole(line + "\n");
  }

  /** Any number of lines. A diff among them is coloured. */
  public void block(String text) {
    block("", text);
  }

  /** As {@link #block(String)}, with a margin before each line. */
  public void block(String margin, String text) {
    if (text.isEmpty()) {
      return;
    }
    StringBuilder all = new StringBuilder();
    DiffStyles diff = new DiffStyles();
    String body = text.endsWith("\n") ? text.substring(0, text.length() - 1) : text;
    for (String line : body.split("\n", -1)) {
      all.append(styled(TextStyle.DIM, margin)).append(styled(diff.next(line), line)).append('\n');
    }
    whole(all.toString());
  }

  /** A message after a label such as "warning: ", with its further lines indented. */
  public void labelled(TextStyle style, String label, String message) {
    String margin = label;
    for (String line : message.strip().lines().toList()) {
      line(new Span(style, margin), new Span(TextStyle.PLAIN, line));
      margin = " ".repeat(Math.max(2, label.length()));
    }
  }

  /** Gathers some output in this stream's colours, and prints it unless a pager has taken it. */
  public void paged(Consumer<Printer> content, Predicate<String> pager) {
    ByteArrayOutputStream gathered = new ByteArrayOutputStream();
    content.accept(new Printer(gathered, colour));
    endLine();
    String text = gathered.toString(UTF_8);
    if (!pager.test(text)) {
      whole(text);
    }
  }

  /** One JSON value on one line. */
  public void json(JsonNode value) {
    whole(Escapes.block(Json.write(value)) + "\n");
  }

  /** A piece of text that more may follow on the same line. */
  public synchronized void piece(String text) {
    if (!text.isEmpty()) {
      write(Escapes.block(text));
      midLine = !text.endsWith("\n");
    }
  }

  /** Opens a line with text that was put together from {@link #styled} parts. */
  public synchronized void prompt(String styled) {
    whole(styled);
    midLine = true;
  }

  /** Ends the line that {@link #piece} left open, if any. */
  public void endLine() {
    whole("");
  }

  /** One line's text, escaped and in this stream's colours, for a line editor to show. */
  public String styled(TextStyle style, String text) {
    String safe = Escapes.line(text);
    return colour ? style.apply(safe) : safe;
  }

  private synchronized void whole(String lines) {
    write(midLine ? "\n" + lines : lines);
    midLine = false;
  }

  /** Writes without escaping, for our own cursor movements. */
  synchronized void write(String text) {
    stream.writeBytes(text.getBytes(UTF_8));
    stream.flush();
  }
}
