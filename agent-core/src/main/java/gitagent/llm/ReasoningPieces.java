package gitagent.llm;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.text.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Joins a streamed list of reasoning pieces into whole blocks. A signature covers the whole text of
 * its block, so a provider refuses the pieces if they come back as they were sent.
 */
final class ReasoningPieces {
  private static final List<String> TEXTS = List.of("text", "summary", "thinking");
  private static final String SIGNATURE = "signature";

  private ReasoningPieces() {}

  static ArrayNode joined(JsonNode pieces) {
    ArrayNode blocks = Json.array();
    List<JsonNode> run = new ArrayList<>();
    ObjectNode block = Json.object();
    for (JsonNode piece : pieces) {
      if (!run.isEmpty() && !(isText(run.get(0)) && continues(piece, block))) {
        blocks.add(whole(run, block));
        run.clear();
        block = Json.object();
      }
      run.add(piece);
      fillIn(block, piece);
    }
    return run.isEmpty() ? blocks : blocks.add(whole(run, block));
  }

  /** An encrypted block has data in place of a text, and always arrives whole. */
  private static boolean isText(JsonNode piece) {
    return !piece.hasNonNull("data")
        && (piece.hasNonNull(SIGNATURE)
            || TEXTS.stream().anyMatch(key -> piece.path(key).isTextual()));
  }

  private static boolean continues(JsonNode piece, JsonNode block) {
    boolean sameBlock =
        Stream.of("type", "index", "id", SIGNATURE)
            .allMatch(
                key ->
                    isBlank(piece.path(key))
                        || isBlank(block.path(key))
                        || piece.path(key).equals(block.path(key)));
    // Some providers give every block the index 0, so only the signature shows where one ends.
    boolean afterItsEnd =
        !isBlank(block.path(SIGNATURE))
            && isBlank(piece.path(SIGNATURE))
            && hasText(block)
            && hasText(piece);
    return isText(piece) && sameBlock && !afterItsEnd;
  }

  /** Each field keeps its first real value, since later pieces repeat it or leave it empty. */
  private static void fillIn(ObjectNode block, JsonNode piece) {
    piece.properties().stream()
        .filter(
            field ->
                !block.has(field.getKey())
                    || (isBlank(block.path(field.getKey())) && !isBlank(field.getValue())))
        .forEach(field -> block.set(field.getKey(), field.getValue()));
  }

  private static JsonNode whole(List<JsonNode> run, ObjectNode block) {
    if (run.size() == 1) {
      return run.get(0);
    }
    for (String key : TEXTS) {
      if (block.path(key).isTextual()) {
        block.put(
            key,
            String.join("", run.stream().map(piece -> Protocol.text(piece.path(key))).toList()));
      }
    }
    return block;
  }

  private static boolean hasText(JsonNode piece) {
    return TEXTS.stream().anyMatch(key -> !isBlank(piece.path(key)));
  }

  private static boolean isBlank(JsonNode value) {
    return value.isMissingNode()
        || value.isNull()
        || (value.isTextual() && value.asText().isEmpty());
  }
}
