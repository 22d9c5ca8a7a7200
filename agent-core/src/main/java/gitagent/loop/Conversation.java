package gitagent.loop;

import gitagent.contract.Caller;
import gitagent.contract.Context;
import gitagent.contract.Registry;
import gitagent.contract.Request;
import gitagent.contract.Result;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.guard.Channel;
import gitagent.guard.Guard;
import gitagent.interpret.Interpretation;
import gitagent.interpret.Interpreter;
import gitagent.journal.log.TypedRequest;
import gitagent.llm.ToolCall;
import gitagent.llm.Usage;
import gitagent.secret.RepoSecrets;
import gitagent.settings.Settings;
import gitagent.text.wording.Language;
import gitagent.tools.cases.KeepCase;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One caller's requests in one repository. It serves one request at a time. */
public final class Conversation {
  public static final int MAX_REQUEST_CHARS = 32_000;
  private static final int RESULTS_KEPT = 100;

  private final Repo repo;
  private final Settings settings;
  private final Registry registry;
  private final Interpreter interpreter;
  private final Guard guard;
  private final Caller caller;
  private final @Nullable MeteredModel model;
  private final @Nullable AgentLoop loop;
  private final List<Result> history = new ArrayList<>();
  private final RequestMemo memo = new RequestMemo();
  private volatile Language language = Language.ENGLISH;

  /** The readings of the last request, which the next may pick from by number. */
  private List<Interpretation.Guess> offered = List.of();

  public Conversation(
      Repo repo,
      Settings settings,
      Registry registry,
      Interpreter interpreter,
      Guard guard,
      Caller caller) {
    this.repo = repo;
    this.settings = settings;
    this.registry = registry;
    this.interpreter = interpreter;
    this.guard = guard;
    this.caller = caller;
    RepoSecrets secrets = new RepoSecrets(repo);
    model = settings.model() == null ? null : new MeteredModel(settings.model(), secrets);
    loop = model == null ? null : new AgentLoop(model, guard, settings, secrets);
  }

  /** Serves a request in words. It never throws. */
  public RequestReport ask(String text, Channel channel) {
    language = language.after(text, new RepoNames(repo.fresh()));
    // A number means nothing in the journal, so the reading that it picks is recorded.
    String request = pickedBy(text) > 0 ? offered.get(pickedBy(text) - 1).words() : text;
    Context context = context(request, text, false, channel);
    int known = history.size();
    Progress progress = new Progress();
    RequestReport report =
        serve(context, progress, () -> understand(text, context, channel, progress));
    if (!RequestMemo.isAside(text, report)) {
      String ending = RequestMemo.ending(progress, channel.consent().dryRun());
      memo.note(context, report, history.subList(known, history.size()), ending);
    }
    return report;
  }

  /** Tells the model of turns that came before, and runs nothing. */
  public void resume(List<TypedRequest.Exchange> earlier) {
    if (loop != null) {
      for (TypedRequest.Exchange turn : earlier) {
        loop.transcript().begin(turn.request(), "");
        loop.transcript().close(turn.answer());
      }
    }
  }

  /** Runs one call that a script or a client chose. It never throws. */
  public Result call(ToolCall call, Channel channel) {
    Result result =
        guard.run(List.of(call), context(call.name(), "", false, channel), channel).get(0);
    trace(result.error());
    return result;
  }

  /**
   * Runs the calls behind one of our own commands, which may be unlisted. It never throws.
   *
   * @param text the command, for the journal
   * @param typed the person's own words in it, such as a commit message
   */
  public RequestReport command(List<ToolCall> calls, String text, String typed, Channel channel) {
    Context context = context(text, typed, true, channel);
    return serve(context, progress -> progress.record(guard.run(calls, context, channel)));
  }

  /**
   * Runs an undo or a redo that the person wants though newer work is in its way. That agrees to
   * nothing: the newer work becomes a loss, which the guard asks about.
   */
  public RequestReport insist(ToolCall call, String text, Channel channel) {
    Context context = context(text, "", true, channel).forced();
    return serve(context, progress -> progress.record(guard.run(List.of(call), context, channel)));
  }

  /** Whether the answer "always" is in force. */
  public boolean approvesAlways() {
    return guard.approvesAlways();
  }

  public void forgetAlways() {
    guard.forgetAlways();
  }

  /** The model calls and tokens of this conversation so far. */
  public Usage usage() {
    return model == null ? Usage.NONE : model.usage();
  }

  /** That of the last request that had a language of its own. */
  public Language language() {
    return language;
  }

  /** For a person who chooses the language with a control, and not by typing in it. */
  public void speak(Language chosen) {
    language = chosen;
  }

  public Caller caller() {
    return caller;
  }

  private RequestReport serve(Context context, Consumer<Progress> work) {
    Progress progress = new Progress();
    return serve(context, progress, () -> work.accept(progress));
  }

  private RequestReport serve(Context context, Progress progress, Runnable work) {
    Usage before = usage();
    try {
      work.run();
    } catch (RuntimeException e) {
      progress.stop(Failure.from(e));
    }
    offered = progress.suggestions();
    progress.results().forEach(result -> trace(result.error()));
    trace(progress.error());

    return new RequestReport(
        context.request().id(),
        progress.results(),
        progress.reply(),
        progress.error(),
        ClosingNotes.of(progress, repo.fresh()),
        usage().minus(before),
        progress.suggestions());
  }

  private void trace(@Nullable Failure failure) {
    if (failure != null) {
      repo.environment().trace().failed(failure);
    }
  }

  private void understand(String text, Context context, Channel channel, Progress progress) {
    if (text.isBlank() || text.length() > MAX_REQUEST_CHARS) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          "A request holds from 1 to " + MAX_REQUEST_CHARS + " characters.",
          "Say what you want in a sentence, such as \"show status\".");
    }
    if (loop == null && pickedBy(text) > 0) {
      progress.pick();
      new GuessOffer(offered, channel).run(pickedBy(text), guard, context.trusted(), progress);
      return;
    }
    Interpretation reading = interpreter.interpret(text, context);
    if (reading instanceof Interpretation.Calls keep
        && keep.calls().stream().anyMatch(call -> call.name().equals(KeepCase.NAME))) {
      keepCase(keep.calls(), context, channel, progress);
    } else if (loop != null) {
      withModel(loop, text, reading, context, channel, progress);
    } else if (reading instanceof Interpretation.Calls understood) {
      runInterpreted(understood.calls(), context, channel, progress);
    } else if (reading instanceof Interpretation.Guesses guesses) {
      new GuessOffer(guesses.likely(), channel).run(1, guard, context.trusted(), progress);
    } else if (reading instanceof Interpretation.Explanation explanation) {
      explain(explanation, context.trusted(), channel, progress);
    } else if (reading instanceof Interpretation.Remark remark) {
      say(remark.text(), channel, progress);
    } else if (reading instanceof Interpretation.Unclear unclear) {
      say(unclear.text(), channel, progress);
      progress.stop(new Failure(ErrorCode.AMBIGUOUS, unclear.text(), "Say it another way."));
    }
  }

  /** The number of the offered reading that a request picks, or else 0. */
  private int pickedBy(String text) {
    String word = text.strip();
    return word.matches("[1-9]") && Integer.parseInt(word) <= offered.size()
        ? Integer.parseInt(word)
        : 0;
  }

  private void withModel(
      AgentLoop loop,
      String text,
      Interpretation reading,
      Context context,
      Channel channel,
      Progress progress) {
    boolean exact = reading instanceof Interpretation.Calls line && line.exact();
    List<ToolCall> shortcut =
        (exact || settings.shortcuts()) && reading instanceof Interpretation.Calls known
            ? known.calls()
            : List.of();
    loop.transcript()
        .begin(text, shortcut.isEmpty() ? StatusBriefing.of(context.repo(), reading) : "");
    try {
      if (!shortcut.isEmpty()) {
        runInterpreted(shortcut, context, channel, progress);
        loop.remember(shortcut, progress.results(), context);
        if (exact || progress.isOver() || progress.error() == null) {
          return;
        }
      }
      loop.run(context, channel, progress);
    } finally {
      Failure error = progress.error();
      loop.transcript().close(error == null ? "(The request ended here.)" : error.getMessage());
    }
  }

  /**
   * This speaks of the conversation and is no part of it, so a model neither decides nor hears it.
   */
  private void keepCase(List<ToolCall> calls, Context context, Channel channel, Progress progress) {
    if (calls.size() > 1) {
      throw new Failure(
          ErrorCode.AMBIGUOUS,
          "A request can be kept only once you have seen its result.",
          "Ask for the rest first, and then say \"keep that as a test\".");
    }
    runInterpreted(calls, context.trusted(), channel, progress);
  }

  private void runInterpreted(
      List<ToolCall> calls, Context context, Channel channel, Progress progress) {
    progress.record(guard.run(calls, context, channel));
  }

  /** Shows the plan too, if it would work here. The question is answered either way. */
  private void explain(
      Interpretation.Explanation explanation, Context context, Channel channel, Progress progress) {
    say(explanation.text(), channel, progress);
    Channel showing =
        new Channel(
            channel.consent().toShowOnly(),
            new FilteredEvents(channel.events(), Result::ok),
            channel.cancellation());
    progress.record(
        guard.run(explanation.calls(), context, showing).stream().filter(Result::ok).toList());
  }

  private static void say(String text, Channel channel, Progress progress) {
    progress.replied(text);
    channel.events().text(text);
  }

  private Context context(String text, String typed, boolean trusted, Channel channel) {
    history.subList(0, Math.max(0, history.size() - RESULTS_KEPT)).clear();
    boolean forced = channel.consent().isForced();
    Request request = new Request(Request.newId(), text, typed, forced, trusted, language);
    return new Context(
        repo.fresh(channel.cancellation()), caller, request, model, registry, history);
  }
}
