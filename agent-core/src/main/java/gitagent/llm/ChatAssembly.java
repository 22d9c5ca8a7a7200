package gitagent.llm;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.text.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Joins Chat Completions chunks into one message, with the fields that it does not know. */
final class ChatAssembly implements Protocol.Assembly {
  private static final Set<String> BAD_ENDS =
      Set.of("length", "content_filter", "insufficient_system_resource", "error", "abort");

  private static final Pattern REASONING =
      Pattern.compile("reasoning.*|thinking(_blocks)?|thoughts?");

  private final VisibleText text;
  private final ToolCallAssembly calls = new ToolCallAssembly();
  private final StringBuilder content = new StringBuilder();
  private final Map<String, StringBuilder> otherTexts = new LinkedHashMap<>();
  private final ObjectNode others = Json.object();
  private JsonNode usage = Json.object();
  private boolean streamed;
  private boolean finished;

  ChatAssembly(VisibleText text) {
    this.text = text;
  }

  @Override
  public boolean accept(JsonNode event) {
    if (event.hasNonNull("error") || event.path(0).hasNonNull("error")) {
      throw ServerRefusal.inStream(event);
    }
    if (event.path("usage").isObject()) {
      usage = event.path("usage");
    }
    JsonNode choice = event.path("choices").path(0);
    // A server that ignores "stream" sends the whole message at once.
    boolean whole = !choice.path("delta").isObject() && choice.path("message").isObject();
    streamed |= choice.path("delta").isObject();
    JsonNode delta = choice.path(whole ? "message" : "delta");
    delta.properties().forEach(field -> add(field.getKey(), field.getValue()));
    String end = Protocol.text(choice.path("finish_reason"));
    if (BAD_ENDS.contains(end)) {
      throw ServerRefusal.stoppedEarly(end);
    }
    finished |= whole || !end.isEmpty();
    return !delta.isEmpty() || !end.isEmpty();
  }

  private void add(String name, JsonNode value) {
    if (value.isNull() || name.equals("role") || name.equals("index")) {
      return;
    }
    if (name.equals("tool_calls")) {
      value.forEach(calls::add);
    } else if (name.equals("content") || name.equals("refusal")) {
      say(Protocol.text(value));
      value.forEach(part -> say(Protocol.text(part.path("text"))));
    } else if (value.isTextual()) {
      StringBuilder sofar = otherTexts.computeIfAbsent(name, unused -> new StringBuilder());
      // Reasoning arrives in pieces, which are joined. Other text fields repeat their whole value
      // in every chunk.
      if (REASONING.matcher(name).matches() || !value.asText().contentEquals(sofar)) {
        sofar.append(value.asText());
      }
    } else {
      ToolCallAssembly.merge(others, name, value);
    }
  }

  private void say(String piece) {
    content.append(piece);
    text.add(piece);
  }

  @Override
  public boolean isFinished() {
    return finished;
  }

  @Override
  public Model.Reply reply() {
    ObjectNode raw = Json.object("role", "assistant", "content", content).setAll(others);
    for (Map.Entry<String, JsonNode> field : others.properties()) {
      if (streamed && field.getValue().isArray() && REASONING.matcher(field.getKey()).matches()) {
        raw.set(field.getKey(), ReasoningPieces.joined(field.getValue()));
      }
    }
    otherTexts.forEach((name, value) -> raw.put(name, value.toString()));
    List<ToolCallAssembly.Whole> whole = calls.finish();
    if (!whole.isEmpty()) {
      raw.set("tool_calls", Json.of(whole.stream().map(ToolCallAssembly.Whole::raw).toList()));
    }
    long cached =
        Math.max(
            usage.path("prompt_tokens_details").path("cached_tokens").asLong(),
            usage.path("prompt_cache_hit_tokens").asLong());
    return new Model.Reply(
        new Message.Assistant(
            text.finish(), whole.stream().map(ToolCallAssembly.Whole::call).toList(), raw),
        new Usage(
            1,
            usage.path("prompt_tokens").asLong(),
            cached,
            usage.path("completion_tokens").asLong()));
  }
}
