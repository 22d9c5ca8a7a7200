package gitagent.loop;

import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.host.Cancellation;
import gitagent.llm.Message;
import gitagent.llm.Model;
import gitagent.llm.Usage;
import gitagent.secret.RepoSecrets;
import java.util.List;
import java.util.function.Consumer;

/**
 * Every model call of the loop and of the tools passes through here. It removes secrets from what
 * is sent, and counts the tokens.
 */
final class MeteredModel implements Model {
  private final Model model;
  private final RepoSecrets secrets;
  private Usage usage = Usage.NONE;

  MeteredModel(Model model, RepoSecrets secrets) {
    this.secrets = secrets;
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
            messages.stream().map(message -> redact(message, tools.isEmpty())).toList(),
            tools,
            onText,
            cancellation);
    usage = usage.plus(reply.usage());
    return reply;
  }

  /** Results are JSON, so they were redacted as trees when they joined the transcript. */
  private Message redact(Message message, boolean fromTool) {
    if (message instanceof Message.User) {
      // A tool that consults the model sends it a diff, where the loop sends the person's words.
      String text = message.text();
      return new Message.User(fromTool ? secrets.redact(text) : secrets.redactKnown(text));
    }
    return message instanceof Message.Instructions
        ? new Message.Instructions(secrets.redactKnown(message.text()))
        : message;
  }
}
