package gitagent.cli.command;

import java.io.InputStream;
import java.io.OutputStream;

/** The standard streams, and which of them are a terminal. */
public record Stdio(
    InputStream in,
    OutputStream out,
    OutputStream err,
    boolean inIsTerminal,
    boolean outIsTerminal,
    boolean errIsTerminal) {

  public static Stdio piped(InputStream in, OutputStream out, OutputStream err) {
    return new Stdio(in, out, err, false, false, false);
  }

  /** Whether a person can both see a question and answer it. */
  public boolean interactive() {
    return inIsTerminal && (outIsTerminal || errIsTerminal);
  }
}
