package gitagent.testing;

import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.host.Cancellation;
import gitagent.llm.Message;
import gitagent.llm.Model;
import gitagent.llm.ToolCall;
import gitagent.llm.Usage;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** A model that gives the replies it was told to, and keeps what it was sent. */
public final class ScriptedModel implements Model {
  public final List<List<Message>> prompts = new ArrayList<>();
  public final List<List<ObjectNode>> toolLists = new ArrayList<>();
  private final List<Supplier<Message.Assistant>> replies = new ArrayList<>();

  public ScriptedModel says(String text) {
    return then(() -> new Message.Assistant(text, List.of(), null));
  }

  public ScriptedModel calls(ToolCall... calls) {
    return then(() -> new Message.Assistant("", List.of(calls), null));
  }

  public ScriptedModel then(Supplier<Message.Assistant> reply) {
    replies.add(reply);
    return this;
  }

  /** The text of every message of the last call. */
  public String lastPrompt() {
    return prompts.get(prompts.size() - 1).stream()
        .map(Message::text)
        .collect(Collectors.joining("\n"));
  }

  @Override
  public String name() {
    return "scripted";
  }

  @Override
  public Reply reply(
      List<Message> messages,
      List<ObjectNode> tools,
      Consumer<String> onText,
      Cancellation cancellation) {
    prompts.add(List.copyOf(messages));
    toolLists.add(tools);
    if (prompts.size() > replies.size()) {
      throw new AssertionError("model call " + prompts.size() + " was not expected");
    }
    Message.Assistant reply = replies.get(prompts.size() - 1).get();
    if (!reply.text().isEmpty()) {
      onText.accept(reply.text());
    }
    return new Reply(reply, new Usage(1, 100, 0, 10));
  }
}
