package gitagent.llm;

import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.host.Cancellation;
import java.util.List;
import java.util.function.Consumer;

/** A language model. */
public interface Model {
  /** A whole reply. One whose stream was cut is a failure, never a reply. */
  record Reply(Message.Assistant message, Usage usage) {}

  String name();

  /**
   * Makes one call. Fails with {@code model_failed}, {@code context_overflow} or {@code
   * interrupted}.
   *
   * @param tools in OpenAI's function-calling format; empty for plain text
   * @param onText receives the visible text as it arrives
   */
  Reply reply(
      List<Message> messages,
      List<ObjectNode> tools,
      Consumer<String> onText,
      Cancellation cancellation);
}
