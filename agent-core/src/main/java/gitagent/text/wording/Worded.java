package gitagent.text.wording;

import org.jspecify.annotations.Nullable;

/**
 * One way to word a text.
 *
 * @param known how much of the English the templates account for; the most wins
 * @param doubtful whether another way is as good and gives other words
 */
record Worded(String text, int known, boolean doubtful) {
  static Worded verbatim(String text) {
    return new Worded(text, 0, false);
  }

  Worded then(String between, Worded next) {
    return new Worded(text + between + next.text, known + next.known, doubtful || next.doubtful);
  }

  static @Nullable Worded better(@Nullable Worded one, @Nullable Worded other) {
    if (one == null || other == null) {
      return one == null ? other : one;
    } else if (one.known != other.known) {
      return one.known > other.known ? one : other;
    }
    return new Worded(
        one.text, one.known, one.doubtful || other.doubtful || !one.text.equals(other.text));
  }
}
