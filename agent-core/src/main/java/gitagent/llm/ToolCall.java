package gitagent.llm;

import gitagent.text.Json;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** A call of a tool. The arguments stay text, since a model may send broken JSON. */
public record ToolCall(String id, String name, String arguments) {
  /** A call made by code, from argument names and values in turn. */
  public static ToolCall of(String name, @Nullable Object... arguments) {
    return new ToolCall(newId(), name, Json.write(Json.object(arguments)));
  }

  /**
   * Makes an id for a call. It is not a UUID, because seeding SecureRandom slows the start and this
   * id need not be secret.
   */
  public static String newId() {
    return "call_" + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
  }
}
