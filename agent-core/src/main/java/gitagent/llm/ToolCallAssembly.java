package gitagent.llm;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.text.Json;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sorts streamed pieces into tool calls. Ids and indexes may each be missing or repeated. */
final class ToolCallAssembly {
  /** A call, and its form for the provider. */
  record Whole(ToolCall call, ObjectNode raw) {}

  private record Piece(String id, int index, String name, String arguments) {}

  private static final int NO_INDEX = -1;
  private static final Set<String> KNOWN = Set.of("id", "index", "type", "function");

  private static final class Draft {
    final int index;
    final StringBuilder arguments = new StringBuilder();
    final ObjectNode others = Json.object();
    String id = "";
    String name = "";

    Draft(int index) {
      this.index = index;
    }

    boolean hasWholeArguments() {
      return Protocol.parse(arguments.toString()).isObject();
    }
  }

  private final List<Draft> drafts = new ArrayList<>();

  void add(JsonNode delta) {

    Piece piece =
        new Piece(
            Protocol.text(delta.path("id")),
            delta.path("index").asInt(NO_INDEX),
            Protocol.text(delta.path("function").path("name")),
            Protocol.arguments(delta.path("function")));
    Draft draft = latest(piece);
    if (draft == null || startsAnother(piece, draft)) {
      draft = new Draft(piece.index() == NO_INDEX ? drafts.size() : piece.index());
      drafts.add(draft);
    }
    if (draft.id.isEmpty()) {
      draft.id = piece.id();
    }
    if (!draft.name.equals(piece.name())) {
      draft.name += piece.name();
    }
    draft.arguments.append(piece.arguments());
    for (Map.Entry<String, JsonNode> field : delta.properties()) {
      if (!KNOWN.contains(field.getKey()) && !field.getValue().isNull()) {
        merge(draft.others, field.getKey(), field.getValue());
      }
    }
  }

  /** The newest draft with the piece's id, else the newest at its index. */
  private @Nullable Draft latest(Piece piece) {
    Draft atIndex = null;
    Draft withId = null;
    for (Draft draft : drafts) {
      boolean sameIndex = piece.index() == NO_INDEX || piece.index() == draft.index;
      atIndex = sameIndex ? draft : atIndex;
      if (!piece.id().isEmpty() && piece.id().equals(draft.id)) {
        withId = sameIndex || (piece.name().isEmpty() && withId == null) ? draft : withId;
      }
    }
    return withId == null ? atIndex : withId;
  }

  private static boolean startsAnother(Piece piece, Draft draft) {
    if (!piece.id().isEmpty() && !draft.id.isEmpty() && !piece.id().equals(draft.id)) {
      // Some gateways stamp a fresh id on every piece of the arguments.
      return !piece.name().isEmpty() || piece.arguments().isEmpty() || draft.hasWholeArguments();
    }
    if (piece.name().isEmpty() || draft.name.isEmpty()) {
      return false;
    }
    if (piece.name().equals(draft.name)) {
      return !piece.arguments().isBlank() && draft.hasWholeArguments();
    }
    boolean restOfName = !draft.id.isEmpty() && draft.arguments.isEmpty();
    return !restOfName;
  }

  List<Whole> finish() {
    List<Whole> whole = new ArrayList<>();
    Set<String> ids = new HashSet<>();
    for (Draft draft : drafts) {
      if (!draft.name.isEmpty() || !draft.arguments.isEmpty()) {
        String id = !draft.id.isEmpty() && ids.add(draft.id) ? draft.id : ToolCall.newId();
        String arguments = draft.arguments.toString();
        ToolCall call = new ToolCall(id, draft.name, arguments.isBlank() ? "{}" : arguments);
        whole.add(new Whole(call, ChatApi.call(call).setAll(draft.others)));
      } else if (!whole.isEmpty()) {
        // This draft has no name and no arguments. It is the signature of the call before it,
        // which came under the next index.
        ObjectNode before = whole.get(whole.size() - 1).raw();
        draft
            .others
            .properties()
            .forEach(field -> before.putIfAbsent(field.getKey(), field.getValue()));
      }
    }
    return whole;
  }

  /** Adds a piece of an unknown field: lists grow, objects merge, and anything else is replaced. */
  static void merge(ObjectNode into, String name, JsonNode value) {
    if (into.get(name) instanceof ArrayNode list && value instanceof ArrayNode more) {
      list.addAll(more);
    } else if (into.get(name) instanceof ObjectNode object && value.isObject()) {
      value.properties().forEach(field -> merge(object, field.getKey(), field.getValue()));
    } else {
      into.set(name, value);
    }
  }
}
