package gitagent.loop;

import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.host.Cancellation;
import gitagent.llm.Message;
import gitagent.llm.Model;
import gitagent.llm.Usage;
import gitagent.secret.Redactor;
import java.util.List;
import java.util.function.Consumer;

/**
 * Every model call of the loop and of the tools passes through here. It removes secrets from what
 * is sent, and counts the tokens.
 */
final class MeteredModel implements Model {
  private final Model model;
  private Usage usage = Usage.NONE;

  MeteredModel(Model model) {
    this.model = model;
  }

  Usage usage() {
    return usage;
  }

  @Override
  public String name() {
    return model.name();
  }

  @Override
  public Reply reply(
      List<Message> messages,
      List<ObjectNode> tools,
      Consumer<String> onText,
      Cancellation cancellation) {
    Reply reply =
        model.reply(
            messages.stream().map(MeteredModel::redact).toList(), tools, onText, cancellation);
    usage = usage.plus(reply.usage());
    return reply;
  }

  /** Results are JSON, so they were redacted as trees when they joined the transcript. */
  private static Message redact(Message message) {
    if (message instanceof Message.User) {
      return new Message.User(Redactor.redact(message.text()));
    }
    return message instanceof Message.Instructions
        ? new Message.Instructions(Redactor.redact(message.text()))
        : message;
  }
}
