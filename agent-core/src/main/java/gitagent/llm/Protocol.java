package gitagent.llm;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.error.Failure;
import gitagent.text.Json;
import java.util.List;

/** One of the two wire formats. */
interface Protocol {
  /**
   * Builds one reply from its events. It throws a {@link ServerRefusal} for an error among them.
   */
  interface Assembly {
    /** Takes an event, and tells whether it was part of the reply rather than a ping. */
    boolean accept(JsonNode event);

    /** Whether the server has said that the reply is whole. */
    boolean isFinished();

    Model.Reply reply();
  }

  /** The path below the base URL. */
  String path();

  ObjectNode request(String model, List<Message> messages, List<ObjectNode> tools);

  Assembly assembly(VisibleText text);

  /** Text as JSON, or a missing node if it is not JSON. */
  static JsonNode parse(String text) {
    try {
      return Json.parse(text);
    } catch (Failure notJson) {
      return JsonNodeFactory.instance.missingNode();
    }
  }

  /** A string field's text; a null or an absent one is empty. */
  static String text(JsonNode node) {
    return node.isTextual() ? node.asText() : "";
  }

  /** A call's arguments, which some servers send as an object and not as its text. */
  static String arguments(JsonNode call) {
    JsonNode arguments = call.path("arguments");
    return arguments.isContainerNode() ? Json.write(arguments) : text(arguments);
  }

  /** Arguments fit to send back: local servers refuse a history that holds broken JSON. */
  static String returnable(String arguments) {
    return parse(arguments).isObject() ? arguments : "{}";
  }
}
