package gitagent.secret;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.text.Json;
import java.util.regex.Pattern;

/** The one place where secrets leave text. */
public final class Redactor {
  private static final Pattern URL_PASSWORD = Pattern.compile("(://[^/\\s:@]+:)[^/\\s@]+@");

  private Redactor() {}

  public static String redact(String text) {
    return URL_PASSWORD.matcher(text).replaceAll("$1[redacted]@");
  }

  /** A copy with every string redacted. */
  public static JsonNode redact(JsonNode node) {
    if (node.isObject()) {
      ObjectNode copy = Json.object();
      node.properties().forEach(field -> copy.set(field.getKey(), redact(field.getValue())));
      return copy;
    }
    if (node.isArray()) {
      ArrayNode copy = Json.array();
      node.forEach(item -> copy.add(redact(item)));
      return copy;
    }
    return node.isTextual() ? Json.of(redact(node.asText())) : node;
  }
}
