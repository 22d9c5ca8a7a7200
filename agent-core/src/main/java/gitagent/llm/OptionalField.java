package gitagent.llm;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A field of a request, in either wire format, that a call can do without.
 *
 * @param inHistory whether it belongs to an earlier reply, and not to a parameter or a tool
 */
record OptionalField(ObjectNode holder, String name, boolean inHistory) {
  /** Without {@code store: false}, a provider may keep the conversation. */
  private static final Set<String> OF_REQUEST =
      Set.of("model", "messages", "input", "tools", "store");

  private static final Set<String> OF_MESSAGE =
      Set.of("role", "content", "tool_calls", "tool_call_id");
  private static final Set<String> OF_CALL = Set.of("id", "type", "function");
  private static final Set<String> OF_ITEM =
      Set.of(
          "type",
          "role",
          "content",
          "call_id",
          "name",
          "arguments",
          "output",
          "summary",
          "encrypted_content");
  private static final Set<String> OF_TOOL = Set.of("type", "name", "description", "parameters");

  /** The other keywords of a schema only set limits, which the guard checks anyway. */
  private static final Set<String> OF_SCHEMA =
      Set.of("type", "description", "properties", "items", "required", "enum");

  static List<OptionalField> in(ObjectNode request) {
    List<OptionalField> found = new ArrayList<>(besides(OF_REQUEST, request, false));
    for (JsonNode message : request.path("messages")) {
      found.addAll(besides(OF_MESSAGE, message, true));
      message.path("tool_calls").forEach(call -> found.addAll(besides(OF_CALL, call, true)));
    }
    request.path("input").forEach(item -> found.addAll(besides(OF_ITEM, item, true)));
    for (JsonNode tool : request.path("tools")) {
      JsonNode function = tool.has("function") ? tool.path("function") : tool;
      found.addAll(besides(OF_TOOL, function, false));
      addKeywords(function.path("parameters"), found);
    }
    return found;
  }

  private static void addKeywords(JsonNode schema, List<OptionalField> found) {
    if (schema.isObject()) {
      found.addAll(besides(OF_SCHEMA, schema, false));
      schema.path("properties").forEach(property -> addKeywords(property, found));
      addKeywords(schema.path("items"), found);
    }
  }

  private static List<OptionalField> besides(Set<String> needed, JsonNode node, boolean inHistory) {
    return node.properties().stream()
        .filter(field -> !needed.contains(field.getKey()))
        .map(field -> new OptionalField((ObjectNode) node, field.getKey(), inHistory))
        .toList();
  }

  JsonNode value() {
    return holder.path(name);
  }

  void drop() {
    holder.remove(name);
  }
}
