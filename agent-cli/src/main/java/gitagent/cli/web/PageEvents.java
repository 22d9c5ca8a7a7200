package gitagent.cli.web;

import gitagent.contract.Outcome;
import gitagent.contract.Preview;
import gitagent.contract.Result;
import gitagent.contract.Step;
import gitagent.guard.Events;
import gitagent.loop.RequestReport;
import gitagent.text.Json;
import java.util.List;
import java.util.Optional;

/** Turns what happens in a request into the page's events. */
final class PageEvents implements Events {
  private final EventFeed feed;
  private final PageApprover approver;
  private final PageWording words;
  private boolean modelSpeaks;

  PageEvents(EventFeed feed, PageApprover approver, PageWording words) {
    this.words = words;
    this.feed = feed;
    this.approver = approver;
  }

  @Override
  public void thinking() {
    // The page learns the language of the request before it shows anything of it.
    words.now();
    modelSpeaks = true;
    feed.add("thinking");
  }

  @Override
  public void text(String piece) {
    words.now();
    feed.add("text", "text", piece, "advice", modelSpeaks ? null : words.advice().ofReply(piece));
  }

  @Override
  public void guessed(String introduction, List<String> readings, int shown) {
    words.now();
    feed.add("text", "text", introduction, "readings", readings, "shown", shown);
  }

  @Override
  public boolean wantsForecast() {
    return true;
  }

  @Override
  public void previewed(Preview preview) {
    feed.add("plan", "plan", words.plan(preview), "revised", preview.revised());
    approver.shown(preview);
  }

  @Override
  public void running(Step step) {
    feed.add("running", "text", words.now().step(step.words()));
    approver.answerAccepted();
  }

  @Override
  public void finished(Result result) {
    Outcome outcome = result.outcome();
    String body = outcome == null ? "" : words.now().lines(outcome.body(), outcome.ownLines());
    feed.add(
        "result",
        "tool",
        result.tool(),
        "changed",
        result.operation() != null,
        "summary",
        outcome == null ? "" : words.now().message(outcome.summary()),
        "body",
        body.substring(0, Math.min(body.length(), Result.MAX_BYTES)),
        "cut",
        body.length() > Result.MAX_BYTES,
        "warnings",
        words.messages(result.warnings()),
        "error",
        Optional.ofNullable(result.error())
            .map(error -> words.failure(error, result.tool(), result.args())),
        "advice",
        words.advice().of(result));
    approver.answerAccepted();
  }

  @Override
  public void notice(String sentence) {
    feed.add(
        "notice", "text", words.now().message(sentence), "advice", words.advice().of(sentence));
  }

  void ended(RequestReport ending) {
    feed.add(
        "ended",
        "request_id",
        ending.requestId(),
        "exit_code",
        ending.exitCode(),
        "changed",
        ending.changed(),
        "notes",
        words.messages(ending.closing()),
        "advice",
        Json.object("notes", words.advice().of(ending.closing())),
        "error",
        Optional.ofNullable(ending.hasOwnError() ? ending.error() : null).map(words::failure));
  }
}
