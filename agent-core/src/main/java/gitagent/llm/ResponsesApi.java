package gitagent.llm;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.text.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** OpenAI's Responses API. Nothing is stored there, so reasoning travels back encrypted. */
record ResponsesApi(Set<ProviderQuirk> quirks) implements Protocol {
  @Override
  public String path() {
    return "responses";
  }

  @Override
  public ObjectNode request(String model, List<Message> messages, List<ObjectNode> tools) {
    ObjectNode request = Json.object("model", model, "stream", true, "store", false);
    ArrayNode input = request.putArray("input");
    messages.forEach(message -> add(message, input));
    if (!quirks.contains(ProviderQuirk.NO_ENCRYPTED_REASONING)) {
      request.putArray("include").add("reasoning.encrypted_content");
    }
    if (!tools.isEmpty()) {
      request.set("tools", Json.of(tools.stream().map(ResponsesApi::tool).toList()));
    }
    return request;
  }

  /**
   * Turns strict mode off. It is the default in this API, and would make every optional argument
   * required.
   */
  private static ObjectNode tool(ObjectNode tool) {
    return Json.object("type", "function", "strict", false)
        .setAll((ObjectNode) tool.path("function"));
  }

  private static void add(Message message, ArrayNode input) {
    if (message instanceof Message.ToolResult result) {
      input.add(
          Json.object("type", "function_call_output", "call_id", result.callId())
              .put("output", result.text()));
    } else if (!(message instanceof Message.Assistant reply)) {
      String role = message instanceof Message.Instructions ? "system" : "user";
      input.add(Json.object("role", role, "content", message.text()));
    } else if (reply.raw() instanceof ArrayNode items) {
      input.addAll(items);
    } else {
      if (!reply.text().isEmpty()) {
        input.add(Json.object("role", "assistant", "content", reply.text()));
      }
      for (ToolCall call : reply.calls()) {
        input.add(
            Json.object("type", "function_call", "call_id", call.id(), "name", call.name())
                .put("arguments", Protocol.returnable(call.arguments())));
      }
    }
  }

  @Override
  public Assembly assembly(VisibleText text) {
    return new Items(text);
  }

  /** Text is shown as it streams; the reply itself is made of the finished items. */
  private static final class Items implements Assembly {
    private final VisibleText text;
    private final ArrayNode items = Json.array();
    private @Nullable JsonNode response;

    Items(VisibleText text) {
      this.text = text;
    }

    @Override
    public boolean accept(JsonNode event) {
      String type = event.path("type").asText();
      switch (type) {
        case "response.output_text.delta", "response.refusal.delta" ->
            text.add(Protocol.text(event.path("delta")));
        case "response.output_item.done" -> items.add(event.path("item"));
        case "response.completed", "response.incomplete", "response.failed" ->
            end(event.path("response"));
        case "error" -> throw ServerRefusal.inStream(event);
        default -> {
          if (event.has("output") || event.hasNonNull("error")) {
            end(event);
          }
        }
      }
      return type.startsWith("response.") || response != null;
    }

    private void end(JsonNode whole) {
      if (whole.hasNonNull("error")) {
        throw ServerRefusal.inStream(whole);
      }
      String status = whole.path("status").asText("completed");
      if (!status.equals("completed")) {
        throw ServerRefusal.stoppedEarly(
            whole.path("incomplete_details").path("reason").asText(status));
      }
      response = whole;
    }

    @Override
    public boolean isFinished() {
      return response != null;
    }

    @Override
    public Model.Reply reply() {
      if (response == null) {
        throw ServerRefusal.stoppedEarly("no end of the response");
      }
      JsonNode output = response.path("output").isEmpty() ? items : response.path("output");
      boolean streamed = text.hasBegun();
      List<ToolCall> calls = new ArrayList<>();
      for (JsonNode item : output) {
        String type = item.path("type").asText();
        if (type.equals("function_call")) {
          String id = Protocol.text(item.path("call_id"));

          ToolCall call =
              new ToolCall(
                  id.isEmpty() ? ToolCall.newId() : id,
                  item.path("name").asText(),
                  Protocol.arguments(item));
          ((ObjectNode) item)
              .put("call_id", call.id())
              .put("arguments", Protocol.returnable(call.arguments()));
          calls.add(call);
        } else if (type.equals("message") && !streamed) {
          item.path("content").forEach(part -> text.add(Protocol.text(part.path("text"))));
        }
      }
      JsonNode usage = response.path("usage");
      return new Model.Reply(
          new Message.Assistant(text.finish(), calls, output.isEmpty() ? null : output),
          new Usage(
              1,
              usage.path("input_tokens").asLong(),
              usage.path("input_tokens_details").path("cached_tokens").asLong(),
              usage.path("output_tokens").asLong()));
    }
  }
}
