package gitagent.replay;

import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.host.Cancellation;
import gitagent.llm.Message;
import gitagent.llm.Model;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Notices a call that got no answer. A tool may go on without one, as with a plain commit message,
 * and the case would then be graded on something that the version did not cause.
 */
final class WatchedModel implements Model {
  private final Model model;
  private @Nullable Failure unanswered;

  WatchedModel(Model model) {
    this.model = model;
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
    try {
      return model.reply(messages, tools, onText, cancellation);
    } catch (Failure failure) {
      // A version can overflow the context, so that one is a result.
      if (failure.code() != ErrorCode.CONTEXT_OVERFLOW) {
        unanswered = failure;
      }
      throw failure;
    }
  }

  void requireAnswered() {
    if (unanswered != null) {
      throw unanswered;
    }
  }
}
