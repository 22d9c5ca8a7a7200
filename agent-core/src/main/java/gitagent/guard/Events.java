package gitagent.guard;

import gitagent.contract.Preview;
import gitagent.contract.Result;
import gitagent.contract.Step;
import java.util.List;

/** What a front end may show while a request runs. All text is raw: escape it. */
public interface Events {
  Events NONE = new Events() {};

  /** A model call has begun. The next event of any kind ends the wait. */
  default void thinking() {}

  /** A piece of the reply. */
  default void text(String piece) {}

  /**
   * What a request may mean.
   *
   * @param introduction all of it as text, for a front end that has no other way to show it
   * @param shown the reading, counted from one, whose plan follows
   */
  default void guessed(String introduction, List<String> readings, int shown) {
    text(introduction);
  }

  /** Whether a preview is to come with a forecast, which takes some more reading of git. */
  default boolean wantsForecast() {
    return false;
  }

  /** A plan that changes something, before any question about it. */
  default void previewed(Preview preview) {}

  /** A step is about to run, and git may need the terminal. */
  default void running(Step step) {}

  /** A call has ended, whether or not it ran. */
  default void finished(Result result) {}

  /** Something that the person should know, from code and not from a model. */
  default void notice(String sentence) {}
}
