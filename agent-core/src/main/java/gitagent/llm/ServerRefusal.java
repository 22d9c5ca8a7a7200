package gitagent.llm;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.text.Json;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An error that the server reported, either as an HTTP status or as an event inside the stream. */
final class ServerRefusal extends RuntimeException {
  /** The status of a reply that began well and then stopped for a stated reason. */
  static final int STOPPED_EARLY = -1;

  private static final String OVERFLOW =
      "context[ _](length|size|window)|maximum context|prompt is too long|input is too long"
          + "|too many (input )?tokens|token count.*exceeds|maximum (prompt|model) length";

  private static final long serialVersionUID = 1L;

  private final int status;
  private final String body;
  private final String retryAfter;

  ServerRefusal(int status, String body, String retryAfter) {
    super(null, null, false, false);
    this.status = status;
    this.body = body;
    this.retryAfter = retryAfter;
  }

  static ServerRefusal inStream(JsonNode event) {
    JsonNode error = event.has("error") ? event.path("error") : event;
    return new ServerRefusal(error.path("code").asInt(200), Json.write(error), "");
  }

  static ServerRefusal stoppedEarly(String reason) {
    return new ServerRefusal(STOPPED_EARLY, reason, "");
  }

  int status() {
    return status;
  }

  /** The Retry-After header, or empty. */
  String retryAfter() {
    return retryAfter;
  }

  boolean says(String regex) {
    return Pattern.compile(regex, Pattern.CASE_INSENSITIVE).matcher(body).find();
  }

  /** Gemini words a mere rate limit as a quota too, but says when to retry. */
  boolean isOutOfBalance() {
    return status == 402
        || says("insufficient[ _](quota|balance|credit|funds)|credit balance|余额不足")
        || (says("exceeded your current quota") && !says("retry|RESOURCE_EXHAUSTED"));
  }

  boolean isBadKey() {
    return status == 401 || says("invalid[ _]api[ _]key|API key not valid");
  }

  boolean isOverflow() {
    return status == 413 || says(OVERFLOW);
  }

  /** Whether the form of the request may be at fault, and not its size or the account. */
  boolean blamesTheRequest() {
    return (status == 400 || status == 422) && !isOverflow() && !isBadKey() && !isOutOfBalance();
  }

  /**
   * Every text in the body, each in quotes, so that one which is only a field's name stands out.
   * What the server quotes back from the request or the model is left out.
   */
  String texts() {
    JsonNode json = Protocol.parse(body);
    return json.isContainerNode() ? texts(json).collect(Collectors.joining("\n")) : body;
  }

  private static Stream<String> texts(JsonNode node) {
    if (node.isTextual()) {
      return Stream.of('"' + node.asText() + '"');
    }
    Stream<JsonNode> inner =
        node.isArray()
            ? node.valueStream()
            : node.propertyStream()
                .filter(field -> !field.getKey().matches("input|failed_generation"))
                .map(Map.Entry::getValue);
    return inner.flatMap(ServerRefusal::texts);
  }

  /** The sentence in the body, wherever this provider keeps it. */
  String words() {
    JsonNode json = Protocol.parse(body);
    json = json.isArray() ? json.path(0) : json;
    return Stream.of(
            json.at("/error/message"),
            json.path("error"),
            json.path("message"),
            json.path("detail"),
            json)
        .filter(JsonNode::isTextual)
        .map(JsonNode::asText)
        .findFirst()
        .orElseGet(() -> body.replaceAll("<[^<>]*>", " "));
  }
}
