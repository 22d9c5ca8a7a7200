package gitagent.text.wording;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One way to word a text.
 *
 * @param known how much of the English the templates account for; the most wins
 * @param doubtful whether another way is as good and gives other words
 * @param rules the entries that it was made from
 */
record Worded(String text, int known, boolean doubtful, List<Catalogue.Rule> rules) {
  static Worded of(String text, int known) {
    return new Worded(text, known, false, List.of());
  }

  static Worded verbatim(String text) {
    return of(text, 0);
  }

  Worded then(String between, Worded next) {
    List<Catalogue.Rule> both = new ArrayList<>(rules);
    both.addAll(next.rules);
    return new Worded(
        text + between + next.text, known + next.known, doubtful || next.doubtful, both);
  }

  static @Nullable Worded better(@Nullable Worded one, @Nullable Worded other) {
    if (one == null || other == null) {
      return one == null ? other : one;
    } else if (one.known != other.known) {
      return one.known > other.known ? one : other;
    }
    return new Worded(
        one.text,
        one.known,
        one.doubtful || other.doubtful || !one.text.equals(other.text),
        one.rules);
  }
}
