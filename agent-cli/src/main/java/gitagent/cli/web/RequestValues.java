package gitagent.cli.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.text.Json;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The values of a request's query or of its JSON body. */
record RequestValues(JsonNode values) {
  private static final int MAX_URL_CHARS = 8 * 1024;
  private static final int MAX_BODY_BYTES = 64 * 1024;

  static RequestValues query(HttpExchange exchange) {
    if (exchange.getRequestURI().toString().length() > MAX_URL_CHARS) {
      throw new HttpFailure(
          414, ErrorCode.TOO_LARGE, "An address may hold at most 8 KB.", "Shorten it.");
    }
    ObjectNode values = Json.object();
    String query = Objects.requireNonNullElse(exchange.getRequestURI().getRawQuery(), "");
    for (String pair : query.split("&", -1)) {
      String[] parts = pair.split("=", 2);
      values.put(
          URLDecoder.decode(parts[0], UTF_8),
          parts.length == 2 ? URLDecoder.decode(parts[1], UTF_8) : "");
    }
    return new RequestValues(values);
  }

  static RequestValues body(HttpExchange exchange) throws IOException {
    byte[] bytes = exchange.getRequestBody().readNBytes(MAX_BODY_BYTES + 1);
    if (bytes.length > MAX_BODY_BYTES) {
      throw new HttpFailure(
          413, ErrorCode.TOO_LARGE, "A request may hold at most 64 KB.", "Shorten it.");
    }
    JsonNode values = bytes.length == 0 ? Json.object() : Json.parse(new String(bytes, UTF_8));
    if (!values.isObject()) {
      throw invalid("The body must be a JSON object.");
    }
    return new RequestValues(values);
  }

  Optional<String> optional(String name) {
    JsonNode value = values.path(name);
    if (value.isMissingNode() || value.isNull()) {
      return Optional.empty();
    }
    if (!value.isTextual() || value.asText().contains("\0")) {
      throw invalid(name + " must be text.");
    }
    return Optional.of(value.asText()).filter(text -> !text.isBlank());
  }

  String text(String name) {
    return optional(name).orElseThrow(() -> invalid("The request needs " + name + "."));
  }

  /** An object among the values, which is empty if it is left out. */
  RequestValues object(String name) {
    JsonNode value = values.path(name);
    if (!value.isObject() && !value.isMissingNode()) {
      throw invalid(name + " must be a JSON object.");
    }
    return new RequestValues(value.isObject() ? value : Json.object());
  }

  List<RequestValues> objects(String name, int most) {
    JsonNode list = values.path(name);
    if (!list.isArray()
        || list.isEmpty()
        || list.size() > most
        || !list.valueStream().allMatch(JsonNode::isObject)) {
      throw invalid(name + " must be a list of 1 to " + most + " JSON objects.");
    }
    return list.valueStream().map(RequestValues::new).toList();
  }

  /** A number that marks a place, which is 0 if it is left out. */
  long position(String name) {
    String text = optional(name).orElse("0");
    if (!text.matches("[0-9]{1,18}")) {
      throw invalid(name + " must be a whole number.");
    }
    return Long.parseLong(text);
  }

  /** A count from 1 to a limit. */
  int count(int usual, int most) {
    String text = optional("count").orElse("" + usual);
    if (!text.matches("[1-9][0-9]{0,8}") || Integer.parseInt(text) > most) {
      throw invalid("count must be from 1 to " + most + ".");
    }
    return Integer.parseInt(text);
  }

  /** One of an enum's constants, by its name in lower case. */
  <E extends Enum<E>> E choice(String name, Class<E> type) {
    List<E> choices = List.of(type.getEnumConstants());
    List<String> names = choices.stream().map(choice -> Json.of(choice).asText()).toList();
    int index = names.indexOf(text(name));
    if (index < 0) {
      throw invalid(name + " must be one of " + String.join(", ", names) + ".");
    }
    return choices.get(index);
  }

  private static Failure invalid(String message) {
    return new Failure(ErrorCode.INVALID_ARGUMENTS, message, "docs/web-api.md lists the routes.");
  }
}
