package gitagent.interpret;

import gitagent.llm.ToolCall;
import java.util.List;

/** What an interpreter made of a request. */
public sealed interface Interpretation {
  /**
   * The whole request is understood as these calls. With a model set, they run as a shortcut.
   *
   * @param exact whether the person spelled the calls out, so that a model has no say in them
   */
  record Calls(List<ToolCall> calls, boolean exact) implements Interpretation {
    public Calls(List<ToolCall> calls) {
      this(calls, false);
    }
  }

  /** One likely meaning, in words and as calls. */
  record Guess(String words, List<ToolCall> calls) {}

  /** Likely meanings, best first. One that changes anything runs only after a person's yes. */
  record Guesses(List<Guess> likely) implements Interpretation {}

  /** The answer to "how do I". The calls, if there are any, are shown and never run. */
  record Explanation(String text, List<ToolCall> calls) implements Interpretation {}

  /** Nothing is to be done, as with "don't push yet". A model, if set, answers instead. */
  record Remark(String text) implements Interpretation {}

  /**
   * A question, or what can be done. A model, if set, takes over.
   *
   * @param understood whether the words were clear, and leave open what only the person can say
   */
  record Unclear(String text, boolean understood) implements Interpretation {
    public Unclear(String text) {
      this(text, false);
    }
  }
}
