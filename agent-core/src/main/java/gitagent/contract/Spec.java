package gitagent.contract;

import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.text.Json;
import java.util.Set;

/**
 * What is known of a tool before it is called.
 *
 * @param usual the risk of an ordinary call; the steps decide the real one
 */
public record Spec<A extends Record>(
    String name, String description, Class<A> arguments, Risk usual, Set<Trait> traits) {

  public enum Trait {
    /** Listed first in help. */
    EVERYDAY,
    /** Some calls are destructive, though the usual one is not. */
    CAN_DESTROY,
    /** May reach a remote or run a script. */
    OPEN_WORLD,
    /** A change that fits, or judges for itself, a merge or rebase under way. */
    DURING_OPERATION,
    /** Depends on the journal, so it cannot be planned until the changes before it have run. */
    READS_JOURNAL,
    /** Later calls read its result from the conversation, so a rehearsal must supply one too. */
    REMEMBERED,
    /** Called only by our own code, never by a model or a client. */
    UNLISTED
  }

  public static <A extends Record> Spec<A> of(
      String name, String description, Class<A> arguments, Risk usual, Trait... traits) {
    return new Spec<>(name, description, arguments, usual, Set.of(traits));
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  /** The JSON schema of the arguments. */
  public ObjectNode schema() {
    return Field.schema(arguments);
  }

  /** In OpenAI's function-calling format. */
  public ObjectNode function() {
    return Json.object(
        "type",
        "function",
        "function",
        Json.object("name", name, "description", description, "parameters", schema()));
  }
}
