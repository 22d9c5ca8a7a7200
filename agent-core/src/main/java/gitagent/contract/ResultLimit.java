package gitagent.contract;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.text.Json;
import gitagent.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Cuts a result to a size by shortening its largest parts, and says which. */
final class ResultLimit {
  private static final int ROOM_FOR_WARNING = 400;

  private ResultLimit() {}

  private record Part(String name, JsonNode value, int bytes, Consumer<JsonNode> replace) {}

  static ObjectNode cut(ObjectNode result, int maxBytes) {
    if (bytes(result) <= maxBytes) {
      return result;
    }
    Set<String> shortened = new LinkedHashSet<>();
    int room = maxBytes - ROOM_FOR_WARNING;
    for (int size = bytes(result); size > room; size = bytes(result)) {
      Part part = largest(new Part("", result, size, value -> {}));
      // At most half at a time, so that parts of like size share the cut.
      double kept = Math.max(0.5, 0.98 - (double) (size - room) / part.bytes());
      part.replace().accept(shorten(part.value(), kept));
      shortened.add(part.name());
      if (bytes(result) >= size) {
        break;
      }
    }
    result
        .withArrayProperty("warnings")
        .add(
            "Cut to fit "
                + maxBytes / 1000
                + " KB: "
                + Words.list(shortened, 4)
                + ". Ask for fewer paths or a smaller count to get the rest.");
    return result;
  }

  /** Goes down to a string, or to a list whose size is not one item's doing. */
  private static Part largest(Part parent) {
    JsonNode node = parent.value();
    List<Part> parts = new ArrayList<>();
    if (node instanceof ObjectNode object) {
      for (Map.Entry<String, JsonNode> field : object.properties()) {
        String name = field.getKey();
        JsonNode value = field.getValue();
        parts.add(new Part(name, value, bytes(value), other -> object.set(name, other)));
      }
    } else if (node instanceof ArrayNode array) {
      for (int i = 0; i < array.size(); i++) {
        int at = i;
        JsonNode item = array.get(at);
        parts.add(new Part(parent.name(), item, bytes(item), other -> array.set(at, other)));
      }
    }
    return parts.stream()
        .max(Comparator.comparingInt(Part::bytes))
        .filter(part -> node.isObject() || parts.size() == 1 || part.bytes() > parent.bytes() / 4)
        .map(ResultLimit::largest)
        .orElse(parent);
  }

  private static JsonNode shorten(JsonNode node, double kept) {
    if (node.isArray()) {
      return Json.of(node.valueStream().limit((long) (node.size() * kept)).toList());
    }
    String text = node.asText();
    int points = (int) (text.codePointCount(0, text.length()) * kept);
    return Json.of(text.substring(0, text.offsetByCodePoints(0, points)));
  }

  private static int bytes(JsonNode node) {
    return Json.write(node).getBytes(UTF_8).length;
  }
}
