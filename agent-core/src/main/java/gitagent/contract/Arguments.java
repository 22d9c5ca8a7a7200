package gitagent.contract;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Layout;
import gitagent.text.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks a call's JSON against a tool's record, and builds the record. */
public final class Arguments {
  private final Spec<?> spec;
  private final Layout layout;

  private final BiFunction<Arg.Kind, String, String> meaning;

  private Arguments(Spec<?> spec, Layout layout, BiFunction<Arg.Kind, String, String> meaning) {
    this.spec = spec;
    this.layout = layout;
    this.meaning = meaning;
  }

  public static <A extends Record> A bind(Spec<A> spec, JsonNode json, Layout layout) {
    return bind(spec, json, layout, (kind, text) -> text);
  }

  /** The same, where each string that has passed its check is replaced by its meaning. */
  static <A extends Record> A bind(
      Spec<A> spec, JsonNode json, Layout layout, BiFunction<Arg.Kind, String, String> meaning) {
    return new Arguments(spec, layout, meaning).record(spec.arguments(), json);
  }

  private <R extends Record> R record(Class<R> type, JsonNode json) {
    List<Field> fields = Field.of(type);
    if (!json.isObject()) {
      throw invalid("The arguments must be a JSON object.");
    }
    // A misspelt name that went unnoticed could widen a change, as "path" for "paths" would.
    for (Map.Entry<String, JsonNode> given : json.properties()) {
      if (fields.stream().noneMatch(field -> field.name().equals(given.getKey()))) {
        throw invalid(spec.name() + " has no argument called " + given.getKey() + ".");
      }
    }
    Object[] values = fields.stream().map(f -> value(f, json.path(f.name()))).toArray();
    try {
      var constructor =
          type.getDeclaredConstructor(fields.stream().map(Field::type).toArray(Class<?>[]::new));
      constructor.setAccessible(true);
      return constructor.newInstance(values);
    } catch (ReflectiveOperationException e) {
      throw e.getCause() instanceof Failure failure ? failure : new IllegalStateException(e);
    }
  }

  private @Nullable Object value(Field field, JsonNode node) {
    if (node.isMissingNode() || node.isNull()) {
      if (field.optional()) {
        return field.type() == boolean.class ? false : null;
      }
      throw invalid(spec.name() + " needs " + field.name() + ".");
    }
    // Small models quote numbers and flags, and send a lone string for a list.
    String scalar = node.isValueNode() ? node.asText() : "";
    if (field.jsonType().equals("boolean") && (scalar.equals("true") || scalar.equals("false"))) {
      return Boolean.valueOf(scalar);
    } else if (field.type() == Integer.class && scalar.matches("-?\\d{1,9}")) {
      return Integer.valueOf(scalar);
    } else if (field.type() == String.class && (node.isTextual() || node.isIntegralNumber())) {
      return string(field, node);
    } else if (field.type().isRecord() && node.isObject()) {
      return record(field.type().asSubclass(Record.class), node);
    } else if (field.items() != null && node.isArray()) {
      // An item that is no object stands for its first field, as a list of paths does for a group.
      Class<? extends Record> type = field.items();
      String first = Field.of(type).get(0).name();
      return node.valueStream()
          .map(item -> record(type, item.isObject() ? item : Json.object(first, item)))
          .toList();
    } else if (field.type() == List.class
        && field.items() == null
        && (node.isArray() || node.isTextual())) {
      Stream<JsonNode> items = node.isArray() ? node.valueStream() : Stream.of(node);
      return items.map(item -> string(field, item)).toList();
    } else if (field.type() == Map.class && node.isObject()) {
      Map<String, String> map = new LinkedHashMap<>();
      node.properties().forEach(entry -> map.put(entry.getKey(), string(field, entry.getValue())));
      return map;
    }
    throw invalid(field.name() + " must be of type " + field.jsonType() + ".");
  }

  private String string(Field field, JsonNode node) {
    String text = node.asText();
    if (!node.isValueNode() || node.isNull() || text.indexOf('\0') >= 0) {
      throw invalid(field.name() + " must hold plain text.");
    }
    if (!field.oneOf().isEmpty() && !field.oneOf().contains(text)) {
      throw invalid(field.name() + " must be one of " + String.join(", ", field.oneOf()) + ".");
    }
    return switch (field.kind()) {
      case TEXT -> text;
      case MESSAGE -> meaning.apply(field.kind(), text);
      case PATH -> WorkPath.resolve(text, layout);
      case REF, COMMIT, BRANCH_FIRST -> {
        if (text.isBlank()
            || text.startsWith("-")
            || text.chars().anyMatch(Character::isISOControl)) {
          throw invalid(
              field.name() + " may not be empty, start with \"-\" or hold a control character.");
        }
        yield meaning.apply(field.kind(), text);
      }
    };
  }

  private Failure invalid(String message) {
    String usage =
        Field.of(spec.arguments()).stream()
            .filter(f -> !f.unlisted())
            .map(f -> f.name() + (f.optional() ? "?: " : ": ") + f.jsonType())
            .collect(Collectors.joining(", "));
    return new Failure(
        ErrorCode.INVALID_ARGUMENTS, message, "Call it as " + spec.name() + "(" + usage + ").");
  }
}
