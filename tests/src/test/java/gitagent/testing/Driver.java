package gitagent.testing;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.GitAgent;
import gitagent.contract.Caller;
import gitagent.contract.Preview;
import gitagent.contract.Result;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.guard.Approver;
import gitagent.guard.Channel;
import gitagent.guard.Consent;
import gitagent.guard.Events;
import gitagent.host.Cancellation;
import gitagent.llm.Model;
import gitagent.llm.ToolCall;
import gitagent.loop.Conversation;
import gitagent.loop.RequestReport;
import gitagent.settings.Settings;
import gitagent.text.Json;
import java.util.ArrayList;
import java.util.List;

/** Drives one conversation through the real guard, in this process, and keeps what it showed. */
public final class Driver implements Events {
  public final List<Preview> previews = new ArrayList<>();
  public final List<String> notices = new ArrayList<>();
  public final StringBuilder said = new StringBuilder();
  public final GitAgent agent;
  public final Conversation conversation;

  /** Starts as {@code --force-destructive}. */
  public Consent consent = Consent.of(Consent.Level.EVERYTHING, Approver.NOBODY);

  public Cancellation cancellation = new Cancellation();

  public Driver(GitAgent agent, String actor, Caller.Kind kind) {
    this.agent = agent;
    conversation = agent.converse(actor, kind);
  }

  /** As {@code git-agent tool}. */
  public static Driver script(Sandbox box) {
    return new Driver(
        GitAgent.open(box.environment(), Settings.Flags.NONE), "user", Caller.Kind.SCRIPT);
  }

  /** As a person in the REPL, with the sandbox's settings. */
  public static Driver person(Sandbox box) {
    return new Driver(
        GitAgent.open(box.environment(), Settings.Flags.NONE), "user", Caller.Kind.PERSON);
  }

  /** As a person with this model, and no shortcuts. */
  public static Driver person(Sandbox box, Model model) {
    Settings settings =
        new Settings(
            model, model.name(), Settings.MAX_TURNS, 64_000, false, false, List.of(), "user");
    return new Driver(new GitAgent(box.repo(), settings), "user", Caller.Kind.PERSON);
  }

  public Driver level(Consent.Level level) {
    consent = Consent.of(level, Approver.NOBODY);
    return this;
  }

  public Driver asking(Approver approver) {
    consent = Consent.of(Consent.Level.READS, approver);
    return this;
  }

  public Driver dryRun() {
    consent = new Consent(consent.level(), true, consent.allowed(), consent.approver());
    return this;
  }

  public Channel channel() {
    return new Channel(consent, this, cancellation);
  }

  public RequestReport ask(String text) {
    return conversation.ask(text, channel());
  }

  /** Runs the calls as one plan. */
  public RequestReport plan(ToolCall... calls) {
    return conversation.command(List.of(calls), "test", "", channel());
  }

  /** Calls a tool with argument names and values in turn. */
  public Result call(String tool, Object... args) {
    return conversation.call(ToolCall.of(tool, args), channel());
  }

  /** Calls a tool that must succeed, and gives its data. */
  public JsonNode ok(String tool, Object... args) {
    Result result = call(tool, args);
    if (!result.ok()) {
      throw new AssertionError(Json.write(result.toJson()), result.error());
    }
    return result.toJson().path("data");
  }

  /** Calls a tool that must fail with this code. */
  public Failure fails(ErrorCode code, String tool, Object... args) {
    Result result = call(tool, args);
    if (!result.failedWith(code)) {
      throw new AssertionError("not " + code + ": " + Json.write(result.toJson()), result.error());
    }
    return result.error();
  }

  public Preview lastPreview() {
    return previews.get(previews.size() - 1);
  }

  @Override
  public void previewed(Preview preview) {
    previews.add(preview);
  }

  @Override
  public void text(String piece) {
    said.append(piece);
  }

  @Override
  public void notice(String sentence) {
    notices.add(sentence);
  }
}
