package gitagent.cli.command;

import gitagent.cli.render.Escapes;
import gitagent.cli.render.Printer;
import gitagent.cli.render.Spinner;
import gitagent.host.Cancellation;
import gitagent.host.Environment;
import gitagent.secret.Redactor;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The process's screen and keyboard, shared by everything that runs in it. */
public final class Console implements Prompter {
  private final Stdio stdio;
  private final Interrupts interrupts;
  private final boolean json;
  private final Printer out;
  private final Printer err;
  private final Spinner spinner;
  private @Nullable PipedInput lines;
  private @Nullable Keyboard keyboard;

  /**
   * Touches no stream until it is used.
   *
   * @param json whether standard output is kept for JSON
   */
  public Console(Stdio stdio, Environment environment, Interrupts interrupts, boolean json) {
    this.stdio = stdio;
    this.interrupts = interrupts;
    this.json = json;
    boolean capable = !environment.get("TERM").orElse("").equals("dumb");
    boolean colour = capable && environment.get("NO_COLOR").isEmpty();
    out = new Printer(stdio.out(), colour && stdio.outIsTerminal());
    err = new Printer(stdio.err(), colour && stdio.errIsTerminal());
    spinner = new Spinner(capable && stdio.errIsTerminal() && stdio.outIsTerminal() ? err : null);
  }

  public Stdio stdio() {
    return stdio;
  }

  public Interrupts interrupts() {
    return interrupts;
  }

  public Printer out() {
    return out;
  }

  public Printer err() {
    return err;
  }

  public Spinner spinner() {
    return spinner;
  }

  /** Where text for a person goes: standard output, unless that is kept for JSON. */
  public Printer text() {
    return json ? err : out;
  }

  /**
   * Where questions and the plans that they are about are printed. If standard output is
   * redirected, they go to standard error, so that the person sees what they answer.
   */
  public Printer questions() {
    return stdio.interactive() && !stdio.outIsTerminal() ? err : text();
  }

  public PipedInput lines() {
    if (lines == null) {
      lines = new PipedInput(stdio.in());
    }
    return lines;
  }

  public Keyboard keyboard() {
    if (keyboard == null) {
      keyboard = new Keyboard(stdio, interrupts, json);
    }
    return keyboard;
  }

  @Override
  public Optional<String> ask(String question, String draft, Cancellation cancellation) {
    spinner.stop();
    out.endLine();
    if (stdio.interactive()) {
      return keyboard().ask(question, draft, cancellation);
    }
    text().piece(Escapes.line(question));
    try {
      // When only the input is a terminal, the person cannot see the question, so what they type
      // is not taken as an answer.
      Optional<String> answer =
          stdio.inIsTerminal() ? Optional.empty() : lines().next(cancellation);
      answer.ifPresent(line -> text().piece(Redactor.redact(line)));
      return answer;
    } finally {
      text().endLine();
    }
  }

  @Override
  public boolean putBack(String line) {
    if (!stdio.interactive()) {
      lines().putBack(line);
    }
    return !stdio.interactive();
  }
}
