package gitagent.interpret;

import gitagent.llm.ToolCall;
import java.util.List;

/** What an interpreter made of a request. */
public sealed interface Interpretation {
  /** The whole request is understood as these calls. With a model set, they run as a shortcut. */
  record Calls(List<ToolCall> calls) implements Interpretation {}

  /** Nothing is to be done, as with "don't push yet". A model, if set, answers instead. */
  record Remark(String text) implements Interpretation {}

  /** Ambiguous or not understood: a question, or what can be done. A model, if set, takes over. */
  record Unclear(String text) implements Interpretation {}
}
