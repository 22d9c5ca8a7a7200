package gitagent.loop;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.guard.Channel;
import gitagent.guard.Consent;
import gitagent.guard.Guard;
import gitagent.llm.ToolCall;
import gitagent.llm.Usage;
import gitagent.phrasebook.Phrasebook;
import gitagent.phrasebook.Reading;
import gitagent.settings.Settings;
import gitagent.tool.Caller;
import gitagent.tool.Context;
import gitagent.tool.Registry;
import gitagent.tool.Request;
import gitagent.tool.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** One caller's requests in one repository. It serves one request at a time. */
public final class Conversation {
  private final Repo repo;
  private final Settings settings;
  private final Registry registry;
  private final Guard guard;
  private final Caller caller;
  private final List<Result> history = new ArrayList<>();

  public Conversation(Repo repo, Settings settings, Registry registry, Guard guard, Caller caller) {
    this.repo = repo;
    this.settings = settings;
    this.registry = registry;
    this.guard = guard;
    this.caller = caller;
  }

  /** Serves a request in words. It never throws. */
  public Ending ask(String text, Channel channel) {
    Context context = context(text, text, false, channel);
    Reading reading = new Phrasebook().read(text, context);
    if (reading instanceof Reading.Calls understood) {
      return finish(context, guard.run(understood.calls(), context, channel));
    }
    String reply =
        reading instanceof Reading.Unclear u ? u.text() : ((Reading.Remark) reading).text();
    channel.events().text(reply);
    Failure error =
        reading instanceof Reading.Unclear ? new Failure(ErrorCode.AMBIGUOUS, reply, "") : null;
    return new Ending(context.request().id(), List.of(), reply, error, List.of(), Usage.NONE);
  }

  /** Runs one call that a script or a client chose. It never throws. */
  public Result call(ToolCall call, Channel channel) {
    return guard.run(List.of(call), context(call.name(), "", false, channel), channel).get(0);
  }

  /**
   * Runs the calls behind one of our own commands, which may be unlisted. It never throws.
   *
   * @param text the command, for the journal
   * @param typed the person's own words in it, such as a commit message
   */
  public Ending command(List<ToolCall> calls, String text, String typed, Channel channel) {
    Context context = context(text, typed, true, channel);
    return finish(context, guard.run(calls, context, channel));
  }

  /** Forgets the turns so far and the answer "always". The system prompt stays. */
  public void clear() {
    history.clear();
    guard.forgetAlways();
  }

  /** The model calls and tokens of this conversation so far. */
  public Usage usage() {
    return Usage.NONE;
  }

  public Caller caller() {
    return caller;
  }

  private static Ending finish(Context context, List<Result> results) {
    Failure error =
        results.stream().map(Result::error).filter(Objects::nonNull).findFirst().orElse(null);
    return new Ending(context.request().id(), results, "", error, List.of(), Usage.NONE);
  }

  private Context context(String text, String typed, boolean trusted, Channel channel) {
    boolean forced = channel.consent().level() == Consent.Level.EVERYTHING;
    Request request = new Request(Request.newId(), text, typed, forced, trusted);
    return new Context(
        repo.fresh(channel.cancellation()), caller, request, settings.model(), registry, history);
  }
}
