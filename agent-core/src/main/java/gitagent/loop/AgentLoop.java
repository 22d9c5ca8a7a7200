package gitagent.loop;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.contract.Context;
import gitagent.contract.Result;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.guard.Channel;
import gitagent.guard.Guard;
import gitagent.knowledge.Knowledge;
import gitagent.llm.Message;
import gitagent.llm.Model;
import gitagent.llm.ToolCall;
import gitagent.secret.RepoSecrets;
import gitagent.settings.Settings;
import gitagent.text.Json;
import gitagent.text.Prompts;
import gitagent.text.Words;
import gitagent.tools.Finish;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Calls the model, runs the tools that it chooses and shows it the results, until it is done or
 * something stops it.
 */
final class AgentLoop {
  /**
   * A cautious estimate, which also holds for code and for Chinese at about one token a character.
   */
  private static final int BYTES_PER_TOKEN = 3;

  private static final int LEAST_BUDGET = 3_000;

  private final Model model;
  private final Guard guard;
  private final Settings settings;
  private final Transcript transcript;
  private String instructions = "";
  private List<ObjectNode> tools = List.of();
  private long budget;

  AgentLoop(Model model, Guard guard, Settings settings, RepoSecrets secrets) {
    transcript = new Transcript(secrets);
    this.model = model;
    this.guard = guard;
    this.settings = settings;
    budget = (long) settings.contextTokens() * BYTES_PER_TOKEN * 3 / 4;
  }

  Transcript transcript() {
    return transcript;
  }

  /** Adds calls that ran without the model to what it will see. */
  void remember(List<ToolCall> calls, List<Result> results, Context context) {
    transcript.addCalls(calls);
    observe(calls, results, context);
    transcript.fit(budget);
  }

  void run(Context context, Channel channel, Progress progress) {
    prepare(context);
    List<String> lastChanges = List.of();
    for (int turn = 0; turn < settings.maxTurns(); turn++) {
      Message.Assistant reply = think(channel);
      if (reply == null) {
        continue;
      }
      if (reply.calls().isEmpty()) {
        if (answer(reply, context, progress)) {
          return;
        }
        continue;
      }
      transcript.add(reply);
      progress.replied(reply.text());
      List<ToolCall> steps = reply.calls().stream().filter(call -> !isFinish(call)).toList();
      boolean finishes = steps.size() < reply.calls().size();
      if (steps.isEmpty()) {
        observe(reply.calls(), List.of(), context);
        requireWordsOrResults(reply, progress);
        return;
      }
      List<String> plan = steps.stream().map(call -> call.name() + call.arguments()).toList();
      if (plan.equals(lastChanges)) {
        // The same changes never run twice in a row: a model that repeats "drop the last commit"
        // would drop another one.
        observe(reply.calls(), steps.stream().map(AgentLoop::repeated).toList(), context);
        if (finishes) {
          return;
        }
        continue;
      }
      List<Result> results = guard.run(steps, context, channel);
      observe(reply.calls(), results, context);
      progress.record(results);
      boolean succeeded = results.stream().allMatch(Result::ok);
      if (progress.isOver() || (finishes && succeeded)) {
        return;
      }
      boolean changed = results.stream().anyMatch(result -> result.operation() != null);
      lastChanges = changed && succeeded ? plan : List.of();
    }
    throw turnLimit(progress);
  }

  private static boolean isFinish(ToolCall call) {
    return call.name().equals(Finish.NAME);
  }

  /** A request that ends with nothing said and nothing run must not pass for a success. */
  private static void requireWordsOrResults(Message.Assistant reply, Progress progress) {
    if (reply.text().isBlank() && progress.results().isEmpty()) {
      throw new Failure(
          ErrorCode.MODEL_FAILED,
          "The model's reply was empty.",
          "Ask again; `git-agent doctor` checks the model.");
    }
  }

  /**
   * Builds the system prompt and the tool list once, so that every call starts alike and providers
   * can cache that part.
   */
  private void prepare(Context context) {
    if (instructions.isEmpty()) {
      instructions = (Prompts.read("system.md") + "\n" + Knowledge.prompt(context)).strip();
      tools = context.registry().functions();
      long fixed = (instructions + Json.write(Json.of(tools))).getBytes(UTF_8).length;
      budget = Math.max(LEAST_BUDGET, budget - fixed);
    }
  }

  /**
   * Makes one model call. It gives null if the context overflowed and the transcript has been
   * shortened for another try.
   */
  private Message.@Nullable Assistant think(Channel channel) {
    channel.cancellation().check();
    transcript.fit(budget);
    channel.events().thinking();
    try {
      return model
          .reply(
              transcript.messages(instructions),
              tools,
              channel.events()::text,
              channel.cancellation())
          .message();
    } catch (Failure failure) {
      long sent = transcript.bytes();
      if (failure.code() == ErrorCode.CONTEXT_OVERFLOW) {
        transcript.fit(sent / 2);
      }
      if (transcript.bytes() >= sent) {
        throw failure;
      }
      budget = Math.max(LEAST_BUDGET, sent / 2);
      return null;
    }
  }

  /** Takes a reply with no calls, and says whether it ends the request. */
  private boolean answer(Message.Assistant reply, Context context, Progress progress) {
    if (reply.text().isBlank()) {
      requireWordsOrResults(reply, progress);
      return true;
    }
    transcript.add(reply);
    progress.replied(reply.text());
    if (!ToolCallInText.isIn(reply.text(), context.registry())) {
      return true;
    }
    transcript.add(new Message.User(ToolCallInText.CORRECTION));
    progress.owe(
        new Failure(
            ErrorCode.MODEL_FAILED,
            "The model wrote a tool call as text, so it did not run.",
            "`git-agent doctor` checks whether this model can call tools."));
    return false;
  }

  /**
   * Answers every call, as providers demand.
   *
   * @param results those of the calls other than {@code finish}, in order
   */
  private void observe(List<ToolCall> calls, List<Result> results, Context context) {
    // During a merge or a rebase, results get the most room. The model may write a conflicted file
    // back, so it must not see only part of it.
    long room = context.repo().operation().isPresent() ? Result.MAX_BYTES : budget * 2 / 3;
    Iterator<Result> next = results.iterator();
    for (ToolCall call : calls) {
      if (isFinish(call)) {
        transcript.addFinish(call, results.stream().allMatch(Result::ok));
        continue;
      }
      // The conflicts of git's own stash pop belong to no operation, and need the room as well.
      long most = call.name().equals("show_conflicts") ? Result.MAX_BYTES : room;
      transcript.addResult(call, next.next(), (int) Math.min(Result.MAX_BYTES, most));
    }
  }

  private static Result repeated(ToolCall call) {
    Failure failure =
        new Failure(
            ErrorCode.SKIPPED,
            "The same calls have just succeeded, so they did not run again.",
            "Tell the person what was done.");
    return Result.unstarted(call.name(), failure);
  }

  private Failure turnLimit(Progress progress) {
    List<String> done = progress.done();
    List<String> notDone = progress.notDone();
    return new Failure(
        ErrorCode.TURN_LIMIT,
        "Stopped at the limit of "
            + Words.count(settings.maxTurns(), "model call")
            + ". "
            + (done.isEmpty() ? "Nothing was changed." : "Done: " + Words.list(done, 12) + ".")
            + " Not done: "
            + (notDone.isEmpty() ? "" : Words.list(notDone, 12) + " and ")
            + "whatever else the request needs.",
        "Ask for the rest in smaller steps, or raise --max-turns.");
  }
}
