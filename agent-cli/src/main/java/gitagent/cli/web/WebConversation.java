package gitagent.cli.web;

import gitagent.GitAgent;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.guard.Approver;
import gitagent.guard.Channel;
import gitagent.guard.Consent;
import gitagent.host.Cancellation;
import gitagent.llm.ToolCall;
import gitagent.llm.Usage;
import gitagent.loop.Conversation;
import gitagent.loop.RequestReport;
import gitagent.text.wording.Language;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The page's one conversation. It serves one request at a time, for all tabs. */
final class WebConversation {
  private record Turn(
      PageApprover approver, Cancellation cancellation, CompletableFuture<Void> done) {}

  private final GitAgent agent;
  private volatile Consent granted;
  private final EventFeed feed;
  private final Executor threads;
  private final PageWording wording;
  private volatile Conversation conversation;
  private volatile @Nullable Turn turn;

  WebConversation(GitAgent agent, Consent granted, EventFeed feed, Executor threads) {
    this.agent = agent;
    this.granted = granted;
    this.feed = feed;
    this.threads = threads;
    conversation = converse();
    wording =
        new PageWording(new PageLanguage(feed, () -> conversation.language()), agent.repo().root());
  }

  PageWording wording() {
    return wording;
  }

  Language language() {
    return conversation.language();
  }

  Consent granted() {
    return granted;
  }

  boolean approvesAlways() {
    return conversation.approvesAlways();
  }

  /** From the next request on, every change gets its card, whatever was answered or set before. */
  void askFirst() {
    granted = granted.askingFirst();
    conversation.forgetAlways();
    feed.add("consent");
  }

  void speak(Language language) {
    conversation.speak(language);
    wording.now();
  }

  void ask(String text) {
    start(text, false, channel -> conversation.ask(text, channel));
  }

  /** Runs the call behind a button. */
  void command(String words, ToolCall call) {
    command(words, "", List.of(call));
  }

  /** The same for several calls, with what the person typed for them, such as a message. */
  void command(String words, String typed, List<ToolCall> calls) {
    start(words, true, channel -> conversation.command(calls, words, typed, channel));
  }

  /** Runs an undo or a redo in spite of newer work, with the same questions as any loss. */
  void insist(String words, ToolCall call) {
    start(words, true, channel -> conversation.insist(call, words, channel));
  }

  void answer(String id, Approver.Answer answer) {
    Turn current = turn;
    if (current == null) {
      throw PageApprover.notOpen();
    }
    current.approver().answer(id, answer);
  }

  /** Starts a new conversation, which also takes up the agent's state as it is now. */
  synchronized void clear() {
    withdrawWaitingRequest();
    Language language = conversation.language();
    conversation = converse();
    conversation.speak(language);
    feed.clear();
  }

  /** Stops the running request, if any, and waits for its end. */
  void stop() {
    Turn current = turn;
    if (current != null) {
      current.cancellation().cancel();
      current.approver().withdraw();
      current.done().join();
    }
  }

  private synchronized void start(
      String words, boolean byButton, Function<Channel, RequestReport> work) {
    withdrawWaitingRequest();

    PageApprover approver = new PageApprover(feed, wording);
    PageEvents events = new PageEvents(feed, approver, wording);
    Turn next = new Turn(approver, new Cancellation(), new CompletableFuture<>());

    turn = next;
    feed.add("request", "text", words, "by_button", byButton);
    Channel channel = new Channel(granted.asking(approver), events, next.cancellation());
    threads.execute(() -> end(next, events, serve(work, channel)));
  }

  private RequestReport serve(Function<Channel, RequestReport> work, Channel channel) {
    try {
      return work.apply(channel);
    } catch (RuntimeException | OutOfMemoryError e) {
      Failure failure =
          Failure.from(e instanceof RuntimeException r ? r : new IllegalStateException(e));
      agent.repo().environment().trace().failed(failure);
      return new RequestReport("", List.of(), "", failure, List.of(), Usage.NONE, List.of());
    }
  }

  /**
   * Marks the request as over and tells the page, under one lock. A page that sends its next
   * request as soon as it hears of the end then finds the conversation free, and the events stay in
   * order.
   */
  private void end(Turn over, PageEvents events, RequestReport ending) {
    synchronized (feed) {
      over.done().complete(null);
      events.ended(ending);
    }
  }

  /**
   * Makes room for a new request. One that only waits for an answer is withdrawn, but one that is
   * at work is not disturbed.
   */
  private void withdrawWaitingRequest() {
    Turn current = turn;
    if (current != null && !current.done().isDone() && !current.approver().isWaiting()) {
      throw new HttpFailure(
          409, ErrorCode.BUSY, "A request is still running.", "Wait for it, or stop it.");
    }
    stop();
  }

  private Conversation converse() {
    return agent.converseOnPage();
  }
}
