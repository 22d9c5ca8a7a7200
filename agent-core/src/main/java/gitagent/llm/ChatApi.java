package gitagent.llm;

import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.text.Json;
import java.util.List;
import java.util.Set;

/** Chat Completions. It sends few parameters, since each one is refused by some provider. */
record ChatApi(Set<ProviderQuirk> quirks) implements Protocol {
  private static final String REASONING = "reasoning_content";

  /** Google's placeholder for a call that Gemini did not write. */
  private static final String NO_SIGNATURE = "skip_thought_signature_validator";

  @Override
  public String path() {
    return "chat/completions";
  }

  @Override
  public ObjectNode request(String model, List<Message> messages, List<ObjectNode> tools) {
    List<ObjectNode> sent = messages.stream().map(ChatApi::message).toList();
    boolean reasons =
        quirks.contains(ProviderQuirk.REASONING_CONTENT)
            || sent.stream().anyMatch(m -> m.has(REASONING));
    for (ObjectNode message : sent) {
      if (reasons && message.path("role").asText().equals("assistant")) {
        message.putIfAbsent(REASONING, Json.of(""));
      }
      if (quirks.contains(ProviderQuirk.THOUGHT_SIGNATURE)
          && message.path("tool_calls").path(0) instanceof ObjectNode first) {
        first.putIfAbsent(
            "extra_content", Json.object("google", Json.object("thought_signature", NO_SIGNATURE)));
      }
    }
    ObjectNode request = Json.object("model", model, "messages", sent, "stream", true);
    request.set("stream_options", Json.object("include_usage", true));
    if (!tools.isEmpty()) {
      request.set("tools", Json.of(tools));
      if (quirks.contains(ProviderQuirk.NO_REASONING)) {
        request.put("reasoning_effort", "none");
      }
    }
    return request;
  }

  @Override
  public Assembly assembly(VisibleText text) {
    return new ChatAssembly(text);
  }

  static ObjectNode call(ToolCall call) {
    String arguments = Protocol.returnable(call.arguments());
    return Json.object("id", call.id(), "type", "function")
        .set("function", Json.object("name", call.name(), "arguments", arguments));
  }

  private static ObjectNode message(Message message) {
    if (message instanceof Message.ToolResult result) {
      return Json.object("role", "tool", "tool_call_id", result.callId(), "content", result.text());
    }
    if (!(message instanceof Message.Assistant reply)) {
      String role = message instanceof Message.Instructions ? "system" : "user";
      return Json.object("role", role, "content", message.text());
    }
    if (reply.raw() instanceof ObjectNode raw) {
      return raw.deepCopy();
    }
    ObjectNode written = Json.object("role", "assistant", "content", reply.text());
    if (!reply.calls().isEmpty()) {
      written.set("tool_calls", Json.of(reply.calls().stream().map(ChatApi::call).toList()));
    }
    return written;
  }
}
