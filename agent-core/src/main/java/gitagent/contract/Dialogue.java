package gitagent.contract;

import java.util.Optional;

/**
 * A person who makes a series of small choices, such as which hunks to stage. No answer is consent.
 */
public interface Dialogue {
  /** Comes before anything is prepared. It fails if the choices are to be made somewhere else. */
  default void begin() {}

  /** Shows a heading, and below it lines that are coloured as a diff. */
  void show(String heading, String diff);

  /** The answer in lower case, without the space around it. There is none at the end of input. */
  Optional<String> ask(String question);

  /** As {@link #show}, for lines that are our own words. */
  default void explain(String heading, String lines) {
    show(heading, lines);
  }

  /** An answer such as "skip", as this person would say it. */
  default String nameOf(String answer) {
    return answer;
  }
}
