package gitagent.llm;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One message of a conversation. */
public sealed interface Message {
  String text();

  /** The system prompt. */
  record Instructions(String text) implements Message {}

  record User(String text) implements Message {}

  /**
   * A reply.
   *
   * @param raw the provider's own form, which goes back with its unknown fields intact; null for a
   *     reply that code wrote
   */
  record Assistant(String text, List<ToolCall> calls, @Nullable JsonNode raw) implements Message {}

  /** A call's result, as JSON. */
  record ToolResult(String callId, String text) implements Message {}
}
