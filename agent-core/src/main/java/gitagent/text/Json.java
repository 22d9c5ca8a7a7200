package gitagent.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** JSON trees on Jackson's streaming layer: an ObjectMapper takes longer to start than the JVM. */
public final class Json {
  private static final JsonFactory FACTORY = new JsonFactory();
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  private static final Pattern CAPITAL = Pattern.compile("[A-Z]");

  private Json() {}

  /** An object that is built a field at a time, which reads better when there are many. */
  @SuppressWarnings("unchecked") // For the deepCopy that it inherits.
  public static final class Fields extends ObjectNode {
    private static final long serialVersionUID = 1L;

    private Fields() {
      super(NODES);
    }

    /** Adds a field, whose value is converted by {@link Json#of}. */
    public Fields with(String name, @Nullable Object value) {
      set(name, of(value));
      return this;
    }
  }

  /** An object from names and values in turn; values are converted by {@link #of}. */
  public static Fields object(@Nullable Object... namesAndValues) {
    Fields node = new Fields();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      node.set(String.valueOf(namesAndValues[i]), of(namesAndValues[i + 1]));
    }
    return node;
  }

  public static ArrayNode array() {
    return NODES.arrayNode();
  }

  /** Plain values as a tree. Record fields are snake_case, and enum constants lower case. */
  public static JsonNode of(@Nullable Object value) {
    if (value == null) {
      return NODES.nullNode();
    } else if (value instanceof JsonNode node) {
      return node;
    } else if (value instanceof Boolean flag) {
      return NODES.booleanNode(flag);
    } else if (value instanceof Integer number) {
      return NODES.numberNode(number);
    } else if (value instanceof Long number) {
      return NODES.numberNode(number);
    } else if (value instanceof Number number) {
      return NODES.numberNode(number.doubleValue());
    } else if (value instanceof Enum<?> constant) {
      return NODES.textNode(constant.name().toLowerCase(Locale.ROOT));
    } else if (value instanceof Optional<?> optional) {
      return of(optional.orElse(null));
    } else if (value instanceof Collection<?> items) {
      ArrayNode array = array();
      items.forEach(item -> array.add(of(item)));
      return array;
    } else if (value instanceof Map<?, ?> map) {
      ObjectNode node = object();
      map.forEach((name, item) -> node.set(String.valueOf(name), of(item)));
      return node;
    }
    return value instanceof Record record ? fields(record) : NODES.textNode(value.toString());
  }

  /** A record's fields as an object. */
  public static ObjectNode fields(Record record) {
    ObjectNode node = object();
    try {
      for (RecordComponent field : record.getClass().getRecordComponents()) {
        var accessor = field.getAccessor();
        accessor.setAccessible(true);
        node.set(snakeCase(field.getName()), of(accessor.invoke(record)));
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
    return node;
  }

  /**
   * Reads back what {@link #fields} wrote of a public record of texts, numbers, flags, lists, trees
   * and such records.
   */
  public static <T extends Record> T record(JsonNode node, Class<T> type) {
    RecordComponent[] fields = type.getRecordComponents();
    Class<?>[] types = new Class<?>[fields.length];
    @Nullable Object[] values = new Object[fields.length];
    for (int i = 0; i < fields.length; i++) {
      types[i] = fields[i].getType();
      values[i] = value(node.path(snakeCase(fields[i].getName())), fields[i].getGenericType());
    }
    try {
      return type.getConstructor(types).newInstance(values);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private static @Nullable Object value(JsonNode node, Type type) {
    if (type instanceof ParameterizedType list) {
      return node.valueStream().map(item -> value(item, list.getActualTypeArguments()[0])).toList();
    } else if (type == JsonNode.class) {
      return node;
    } else if (((Class<?>) type).isRecord()) {
      return record(node, ((Class<?>) type).asSubclass(Record.class));
    } else if (type == boolean.class) {
      return node.asBoolean();
    }
    return node.isNumber() ? node.numberValue() : node.textValue();
  }

  public static String snakeCase(String name) {
    return CAPITAL.matcher(name).replaceAll("_$0").toLowerCase(Locale.ROOT);
  }

  /** Exactly one JSON value, or {@code invalid_arguments}. */
  public static JsonNode parse(String text) {
    try (JsonParser parser = FACTORY.createParser(text)) {
      JsonNode value = read(parser, parser.nextToken());
      if (parser.nextToken() != null) {
        throw new JsonParseException(parser, "more text follows the value");
      }
      return value;
    } catch (JsonProcessingException e) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          "That is not valid JSON: " + e.getOriginalMessage().replaceAll(" \\(start marker.*", ""),
          "Send one object with names in double quotes, such as {\"name\": \"main\"}.");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static JsonNode read(JsonParser parser, @Nullable JsonToken token) throws IOException {
    if (token == null) {
      throw new JsonParseException(parser, "it is empty");
    }
    return switch (token) {
      case START_OBJECT -> {
        ObjectNode node = object();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
          node.set(name, read(parser, parser.nextToken()));
        }
        yield node;
      }
      case START_ARRAY -> {
        ArrayNode array = array();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          array.add(read(parser, parser.currentToken()));
        }
        yield array;
      }
      case VALUE_STRING -> of(parser.getText());
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> of(parser.getNumberValue());
      case VALUE_TRUE, VALUE_FALSE -> of(parser.getBooleanValue());
      default -> NODES.nullNode();
    };
  }

  public static String write(JsonNode node) {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = FACTORY.createGenerator(text)) {
      write(node, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void write(JsonNode node, JsonGenerator out) throws IOException {
    if (node.isObject()) {
      out.writeStartObject();
      for (Map.Entry<String, JsonNode> field : node.properties()) {
        out.writeFieldName(field.getKey());
        write(field.getValue(), out);
      }
      out.writeEndObject();
    } else if (node.isArray()) {
      out.writeStartArray();
      for (JsonNode item : node) {
        write(item, out);
      }
      out.writeEndArray();
    } else if (node.isTextual()) {
      out.writeString(node.asText());
    } else {
      out.writeRawValue(node.isMissingNode() ? "null" : node.asText());
    }
  }
}
