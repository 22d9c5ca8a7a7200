package gitagent.cli.render;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.contract.Outcome;
import gitagent.contract.Preview;
import gitagent.contract.Result;
import gitagent.contract.Step;
import gitagent.error.Failure;
import gitagent.guard.Events;
import gitagent.loop.RequestReport;
import gitagent.text.wording.Wording;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Shows one request as it runs. */
public final class Renderer implements Events {
  private final Printer out;
  private final Printer plans;
  private final Printer err;
  private final Spinner spinner;
  private final Consumer<Consumer<Printer>> pager;
  private final boolean verbose;
  private final Supplier<Wording> wording;
  private final Set<String> warned = new HashSet<>();

  /** What a model reads on its way to an answer must not wait for the person to leave a pager. */
  private boolean modelAtWork;

  /**
   * Makes one for a request.
   *
   * @param plans where previews go: wherever the person will be asked about them
   * @param pager shows what may be long
   * @param verbose whether previews give the commands in full
   * @param wording asked each time, since the request itself may change the language
   */
  public Renderer(
      Printer out,
      Printer plans,
      Printer err,
      Spinner spinner,
      Consumer<Consumer<Printer>> pager,
      boolean verbose,
      Supplier<Wording> wording) {
    this.wording = wording;
    this.pager = pager;
    this.verbose = verbose;
    this.out = out;
    this.plans = plans;
    this.err = err;
    this.spinner = spinner;
  }

  @Override
  public void thinking() {
    modelAtWork = true;
    settle();
    spinner.start(label("Thinking"));
  }

  @Override
  public void text(String piece) {
    spinner.stop();
    out.piece(piece.replace("\r", ""));
  }

  @Override
  public void previewed(Preview preview) {
    settle();
    Previews.show(preview, plans, wording.get(), verbose);
    warned.addAll(preview.warnings());
  }

  @Override
  public void running(Step step) {
    settle();
  }

  @Override
  public void finished(Result result) {
    settle();
    Outcome outcome = result.outcome();
    if (outcome != null) {
      out.labelled(
          TextStyle.GREEN,
          result.operation() == null ? "" : "✓ ",
          wording.get().statement(outcome.summary()));
      showBody(result, wording.get().lines(outcome.body(), outcome.ownLines()), outcome.data());
    }
    for (String warning : result.warnings()) {
      if (warned.add(warning)) {
        warning(warning);
      }
    }
    if (result.error() != null) {
      failure(result.error());
    }
  }

  @Override
  public void notice(String sentence) {
    settle();
    err.labelled(TextStyle.YELLOW, label("note: "), message(sentence));
  }

  public void warning(String sentence) {
    err.labelled(TextStyle.YELLOW, label("warning: "), message(sentence));
  }

  /** Shows what the events have not: an error of the request's own, and its closing words. */
  public void ended(RequestReport ending) {
    settle();
    if (ending.error() != null && ending.hasOwnError()) {
      failure(ending.error());
    }
    for (String words : ending.closing()) {
      wording.get().statement(words).lines().forEach(line -> out.line(TextStyle.DIM, line));
    }
  }

  public void failure(Failure failure) {
    settle();
    switch (failure.code()) {
      case SKIPPED ->
          err.labelled(TextStyle.DIM, label("skipped: "), message(failure.getMessage()));
      case INTERRUPTED -> err.labelled(TextStyle.PLAIN, "", message(failure.getMessage()));
      case AMBIGUOUS, NOTHING_TO_UNDO -> explain(out, "", failure);
      case APPROVAL_REQUIRED -> explain(err, "", failure);
      default -> explain(err, label("error: "), failure);
    }
  }

  /** Clears the spinner and ends a streamed line, so that something else can be shown. */
  public void settle() {
    spinner.stop();
    out.endLine();
  }

  private void showBody(Result result, String body, JsonNode data) {
    Consumer<Printer> content =
        result.tool().equals("git_status")
            ? screen -> StatusColours.show(body, data, screen)
            : screen -> screen.block(body);
    if (result.operation() == null && !modelAtWork) {
      pager.accept(content);
    } else {
      content.accept(out);
    }
  }

  private void explain(Printer printer, String label, Failure failure) {
    printer.labelled(TextStyle.ALARM, label, message(failure.getMessage()));
    printer.labelled(TextStyle.DIM, label("hint: "), message(failure.hint()));
  }

  private String label(String text) {
    return wording.get().label(text);
  }

  private String message(String text) {
    return wording.get().message(text);
  }
}
