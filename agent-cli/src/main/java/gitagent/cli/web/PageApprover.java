package gitagent.cli.web;

import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.contract.Dialogue;
import gitagent.contract.Finding;
import gitagent.contract.Preview;
import gitagent.error.ErrorCode;
import gitagent.guard.Approver;
import gitagent.text.Json;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Sends one request's questions to the page and waits for the answers. The plan stays on the
 * server: an answer is only an id and a word, and each id works once.
 */
final class PageApprover implements Approver {
  private static final int VERDICT_SECONDS = 10;

  private record Open(String id, CompletableFuture<Answer> answer) {}

  private final EventFeed feed;
  private final PageWording words;

  private final AtomicReference<@Nullable Open> open = new AtomicReference<>();

  private volatile CompletableFuture<Boolean> stillFits = new CompletableFuture<>();
  private boolean withdrawn;

  PageApprover(EventFeed feed, PageWording words) {
    this.words = words;
    this.feed = feed;
  }

  @Override
  public Answer approve(Preview preview) {

    return ask("approve", Json.object("always", preview.offersAlways()));
  }

  @Override
  public Choice offer(Preview preview, int readings) {
    return ask("approve", Json.object("always", false)) == Answer.NO ? Choice.NO : Choice.YES;
  }

  @Override
  public boolean confirmLoss(Preview preview) {
    return ask("loss", Json.object("losses", words.losses(preview.losses()))) == Answer.YES;
  }

  @Override
  public boolean overrule(Finding finding) {
    return ask("finding", words.finding(finding)) == Answer.YES;
  }

  @Override
  public Optional<Dialogue> dialogue() {
    return Optional.of(new PanelDialogue(feed));
  }

  private Answer ask(String kind, ObjectNode about) {
    Open question = new Open(RequestAuth.newSecret(), new CompletableFuture<>());
    synchronized (this) {
      if (withdrawn) {
        return Answer.NO;
      }
      answerAccepted();
      open.set(question);
      feed.add("question", "id", question.id(), "kind", kind, "about", about);
    }
    return question.answer().join();
  }

  /** A revised preview means that the guard found the last yes stale. */
  void shown(Preview preview) {
    stillFits.complete(!preview.revised());
  }

  /** The guard has accepted the last answer. */
  void answerAccepted() {
    stillFits.complete(true);
  }

  boolean isWaiting() {
    return open.get() != null;
  }

  /** Answers no, to the open question and to any that follow. */
  synchronized void withdraw() {
    withdrawn = true;
    Open question = open.getAndSet(null);
    if (question != null) {
      close(question, Answer.NO, "withdrawn");
    }
  }

  void answer(String id, Answer answer) {

    CompletableFuture<Boolean> verdict = new CompletableFuture<>();
    synchronized (this) {
      Open question = open.get();
      if (question == null || !question.id().equals(id)) {
        throw notOpen();
      }
      open.set(null);
      stillFits = verdict;
      close(question, answer, Json.of(answer).asText());
    }

    // Only the guard can tell whether the plan still fits. Its verdict becomes the HTTP status.
    if (answer != Answer.NO
        && !verdict.completeOnTimeout(true, VERDICT_SECONDS, TimeUnit.SECONDS).join()) {
      throw stale();
    }
  }

  private void close(Open question, Answer answer, String outcome) {
    feed.add("answered", "id", question.id(), "answer", outcome);
    question.answer().complete(answer);
  }

  static HttpFailure notOpen() {
    return new HttpFailure(
        409,
        ErrorCode.CHANGED_SINCE,
        "That plan is stale: it is not waiting for an answer.",
        "Ask again for a new plan.");
  }

  private static HttpFailure stale() {
    return new HttpFailure(
        409,
        ErrorCode.CHANGED_SINCE,
        "That plan is stale: the repository has changed since it was shown, so it did not run.",
        "A new plan is waiting for your answer.");
  }
}
