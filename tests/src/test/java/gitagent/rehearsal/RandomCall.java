package gitagent.rehearsal;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.llm.ToolCall;
import gitagent.text.Json;
import java.util.List;
import java.util.Set;

/**
 * A call for the property test.
 *
 * @param twin the same request by the other route, typed tool or {@code run_git}; or null
 */
record RandomCall(ToolCall call, ToolCall twin, Set<Replace> replaces) {
  /** What a call may put something newer in place of, so that its going is no loss. */
  enum Replace {
    STAGED_VERSION,
    COMMITS,
    STASH
  }

  static ToolCall git(String... args) {
    return ToolCall.of("run_git", "args", List.of(args));
  }

  static RandomCall of(ToolCall call) {
    return new RandomCall(call, null, Set.of());
  }

  RandomCall replacing(Replace... kinds) {
    return new RandomCall(call, twin, Set.of(kinds));
  }

  boolean may(Replace kind) {
    return replaces.contains(kind);
  }

  /** The arguments of a call of {@code run_git}; none for a typed tool. */
  List<String> gitArguments() {
    return Json.parse(call.arguments()).path("args").valueStream().map(JsonNode::asText).toList();
  }

  @Override
  public String toString() {
    return call.name() + " " + call.arguments();
  }
}
