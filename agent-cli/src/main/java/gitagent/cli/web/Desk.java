package gitagent.cli.web;

import gitagent.GitAgent;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.guard.Approver;
import gitagent.guard.Channel;
import gitagent.guard.Consent;
import gitagent.host.Cancellation;
import gitagent.llm.ToolCall;
import gitagent.llm.Usage;
import gitagent.loop.Conversation;
import gitagent.loop.Ending;
import gitagent.tool.Caller;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The page's one conversation. It serves one request at a time, for all tabs. */
final class Desk {
  private record Turn(
      Questions questions, Cancellation cancellation, CompletableFuture<Void> done) {}

  private final GitAgent agent;
  private final Consent granted;
  private final Feed feed;
  private final Executor threads;
  private volatile Conversation conversation;
  private volatile @Nullable Turn turn;

  Desk(GitAgent agent, Consent granted, Feed feed, Executor threads) {
    this.agent = agent;
    this.granted = granted;
    this.feed = feed;
    this.threads = threads;
    conversation = converse();
  }

  void ask(String text) {
    start(text, channel -> conversation.ask(text, channel));
  }

  /** Runs the call behind a button. */
  void command(String words, ToolCall call) {
    start(words, channel -> conversation.command(List.of(call), words, "", channel));
  }

  void answer(String id, Approver.Answer answer) {
    Turn current = turn;
    if (current == null) {
      throw Questions.notOpen();
    }
    current.questions().answer(id, answer);
  }

  /** Starts a new conversation, which also takes up the agent's state as it is now. */
  synchronized void clear() {
    makeWay();
    conversation = converse();
    feed.clear();
  }

  /** Stops the running request, if any, and waits for its end. */
  void stop() {
    Turn current = turn;
    if (current != null) {
      current.cancellation().cancel();
      current.questions().withdraw();
      current.done().join();
    }
  }

  private synchronized void start(String words, Function<Channel, Ending> work) {
    makeWay();
    Questions questions = new Questions(feed, this::position);
    Narrator narrator = new Narrator(feed, questions);
    Turn next = new Turn(questions, new Cancellation(), new CompletableFuture<>());
    Consent consent = new Consent(granted.level(), granted.dryRun(), granted.allowed(), questions);
    turn = next;
    feed.add("request", "text", words);
    Channel channel = new Channel(consent, narrator, next.cancellation());
    threads.execute(() -> end(next, narrator, serve(work, channel)));
  }

  private static Ending serve(Function<Channel, Ending> work, Channel channel) {
    try {
      return work.apply(channel);
    } catch (RuntimeException | OutOfMemoryError e) {
      Failure failure =
          Failure.from(e instanceof RuntimeException r ? r : new IllegalStateException(e));
      return new Ending("", List.of(), "", failure, List.of(), Usage.NONE);
    }
  }

  /**
   * As one step, so that a request sent on hearing of the end neither waits nor comes before it.
   */
  private void end(Turn over, Narrator narrator, Ending ending) {
    synchronized (feed) {
      over.done().complete(null);
      narrator.ended(ending);
    }
  }

  /** A new request replaces one that only waits for an answer. */
  private void makeWay() {
    Turn current = turn;
    if (current != null && !current.done().isDone() && !current.questions().isWaiting()) {
      throw new Refused(
          409, ErrorCode.BUSY, "A request is still running.", "Wait for it, or stop it.");
    }
    stop();
  }

  private Conversation converse() {
    return agent.converse(agent.actor(), Caller.Kind.PERSON);
  }

  private String position() {
    Repo repo = agent.repo();
    return repo.branch() + " " + repo.resolve("HEAD");
  }
}
