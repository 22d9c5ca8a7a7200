package gitagent.loop;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.contract.Result;
import gitagent.error.ErrorCode;
import gitagent.llm.Message;
import gitagent.llm.ToolCall;
import gitagent.secret.Redactor;
import gitagent.secret.RepoSecrets;
import gitagent.text.Json;
import gitagent.text.Words;
import java.util.ArrayList;
import java.util.List;

/** The messages of a conversation, kept within the model's context. */
final class Transcript {
  private static final int DIGEST_LINES = 12;
  private static final int DIGEST_WIDTH = 120;
  private static final int SMALL_RESULT = 400;

  /**
   * One request with all the messages that followed it. Only whole turns are dropped, so a call is
   * never separated from its result.
   */
  private static final class Turn {
    final String request;
    final List<Message> messages = new ArrayList<>();
    final List<String> done = new ArrayList<>();
    long bytes;

    Turn(String request) {
      this.request = request;
    }
  }

  private final RepoSecrets secrets;
  private final List<Turn> turns = new ArrayList<>();
  private final List<String> digest = new ArrayList<>();

  Transcript(RepoSecrets secrets) {
    this.secrets = secrets;
  }

  void begin(String request, String briefing) {
    turns.add(new Turn(request));
    add(new Message.User(briefing + request));
  }

  void add(Message message) {
    Turn turn = turns.get(turns.size() - 1);
    turn.messages.add(message);
    turn.bytes += size(message);
  }

  /** Adds calls that code made, as if the model had. */
  void addCalls(List<ToolCall> calls) {
    List<ToolCall> redacted = new ArrayList<>();
    for (ToolCall call : calls) {
      JsonNode args = Redactor.redact(Json.parse(call.arguments()));
      redacted.add(new ToolCall(call.id(), call.name(), Json.write(args)));
    }
    add(new Message.Assistant("", redacted, null));
  }

  void addResult(ToolCall call, Result result, int maxBytes) {
    JsonNode json = result.toRedactedJson(secrets, BriefResult::of, maxBytes);
    add(new Message.ToolResult(call.id(), Json.write(json)));
    turns.get(turns.size() - 1).done.add(call.name() + (result.ok() ? "" : " (not done)"));
  }

  /** Answers a call of {@code finish}, which is no step and so has no result of its own. */
  void addFinish(ToolCall call, boolean stepsSucceeded) {
    ObjectNode json = Json.object("ok", stepsSucceeded, "tool", call.name());
    if (!stepsSucceeded) {
      json.set(
          "error", Json.object("code", ErrorCode.SKIPPED, "message", "A step did not succeed."));
    }
    add(new Message.ToolResult(call.id(), Json.write(json)));
  }

  /** Ends a turn that code cut short, since some providers want a reply before the next request. */
  void close(String words) {
    List<Message> messages = turns.get(turns.size() - 1).messages;
    if (!(messages.get(messages.size() - 1) instanceof Message.Assistant)) {
      add(new Message.Assistant(secrets.redactKnown(words), List.of(), null));
    }
  }

  long bytes() {
    return turns.stream().mapToLong(turn -> turn.bytes).sum()
        + digest.stream().mapToLong(line -> line.getBytes(UTF_8).length).sum();
  }

  List<Message> messages(String instructions) {
    List<Message> all = new ArrayList<>(List.of(new Message.Instructions(instructions)));
    turns.forEach(turn -> all.addAll(turn.messages));
    if (!digest.isEmpty()) {
      String earlier = "Earlier requests, now over:\n" + String.join("\n", digest);
      all.set(1, new Message.User(earlier + "\n\n" + all.get(1).text()));
    }
    return all;
  }

  /** Compacts well below the budget, so that the provider's prefix cache is not lost every turn. */
  void fit(long budget) {
    if (bytes() <= budget) {
      return;
    }
    while (turns.size() > 1 && bytes() > budget / 2) {
      Turn old = turns.remove(0);
      digest.add("- " + brief(old.request) + " -> " + Words.list(old.done, 6));
      if (digest.size() > DIGEST_LINES) {
        digest.remove(0);
      }
    }
    Turn turn = turns.get(0);
    for (int i = 0; i < turn.messages.size() && bytes() > budget; i++) {
      if (turn.messages.get(i) instanceof Message.ToolResult result
          && size(result) > SMALL_RESULT) {
        turn.messages.set(i, emptied(result));
        turn.bytes += size(turn.messages.get(i)) - size(result);
      }
    }
  }

  private static Message emptied(Message.ToolResult result) {
    JsonNode was = Json.parse(result.text());
    List<String> why = List.of("The rest did not fit the context. Ask for less if you need it.");
    return new Message.ToolResult(
        result.callId(),
        Json.write(Json.object("ok", was.path("ok"), "tool", was.path("tool"), "warnings", why)));
  }

  /**
   * Shortens a request for the digest. It is redacted before it is cut, because half of a secret
   * would not be recognised.
   */
  private static String brief(String request) {
    return Words.cut(Redactor.redact(request).replace('\n', ' '), DIGEST_WIDTH);
  }

  private static long size(Message message) {
    String text = message.text();
    if (message instanceof Message.Assistant reply) {
      text =
          Json.write(
              reply.raw() == null
                  ? Json.object("text", text, "calls", reply.calls())
                  : reply.raw());
    }
    return text.getBytes(UTF_8).length;
  }
}
