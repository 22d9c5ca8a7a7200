package gitagent.contract;

import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.text.Json;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One argument of a tool, read from its record.
 *
 * @param items the record that each item of a list is; null for a list of strings
 */
record Field(
    String name,
    Class<?> type,
    @Nullable Class<? extends Record> items,
    boolean optional,
    boolean unlisted,
    String help,
    Arg.Kind kind,
    List<String> oneOf) {

  static List<Field> of(Class<? extends Record> arguments) {
    return Arrays.stream(arguments.getRecordComponents()).map(Field::from).toList();
  }

  private static Field from(RecordComponent component) {
    Arg arg = component.getAnnotation(Arg.class);
    return new Field(
        // A name that is a Java keyword ends in an underscore.
        Json.snakeCase(component.getName()).replaceFirst("_$", ""),
        component.getType(),
        component.getGenericType() instanceof ParameterizedType list
                && list.getActualTypeArguments()[0] instanceof Class<?> item
                && item.isRecord()
            ? item.asSubclass(Record.class)
            : null,
        component.getType() == boolean.class
            || component.getAnnotatedType().isAnnotationPresent(Nullable.class),
        arg != null && arg.unlisted(),
        arg == null ? "" : arg.value(),
        arg == null ? Arg.Kind.TEXT : arg.kind(),
        arg == null ? List.of() : List.of(arg.oneOf()));
  }

  static ObjectNode schema(Class<? extends Record> arguments) {
    ObjectNode schema = Json.object("type", "object");
    ObjectNode properties = schema.putObject("properties");
    List<Field> fields = of(arguments).stream().filter(field -> !field.unlisted).toList();
    fields.forEach(field -> properties.set(field.name, field.property()));
    List<String> required = fields.stream().filter(f -> !f.optional).map(Field::name).toList();
    if (!required.isEmpty()) {
      schema.set("required", Json.of(required));
    }
    return schema;
  }

  String jsonType() {
    if (type == Integer.class) {
      return "integer";
    } else if (type == Boolean.class || type == boolean.class) {
      return "boolean";
    } else if (type == List.class) {
      return "array";
    }
    return type == Map.class || type.isRecord() ? "object" : "string";
  }

  private ObjectNode property() {
    ObjectNode property = Json.object("type", jsonType());
    if (type == List.class || type == Map.class) {
      property.set(
          type == List.class ? "items" : "additionalProperties",
          items == null ? Json.object("type", "string") : schema(items));
    }
    if (!oneOf.isEmpty()) {
      property.set("enum", Json.of(oneOf));
    }
    return help.isEmpty() ? property : property.put("description", help);
  }
}
