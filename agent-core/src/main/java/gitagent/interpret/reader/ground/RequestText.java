package gitagent.interpret.reader.ground;

import gitagent.interpret.reader.learned.Placeholder;
import gitagent.interpret.reader.learned.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** A request and its tokens. */
record RequestText(String text, List<Token> tokens) {
  private static final int LONGEST_NAME = 12;

  /** Some tokens in a row, as typed but without quotation marks. */
  record Stretch(String typed, int start, int end) {
    Mention as(Placeholder kind, String value, double cost) {
      return new Mention(kind, value, typed, start, end, cost, true);
    }

    Mention missing(Placeholder kind, double cost) {
      return new Mention(kind, typed, typed, start, end, cost, false);
    }
  }

  Stretch stretch(int start, int end) {
    int marks = end == start + 1 && tokens.get(start).quoted() ? 1 : 0;
    String typed =
        text.substring(tokens.get(start).start() + marks, tokens.get(end - 1).end() - marks);
    // The closing bracket of "fix it (again)" is a pause to the tokenizer, and yet part of the
    // text.
    int closing =
        typed.lastIndexOf('(') > typed.lastIndexOf(')')
            ? text.indexOf(')', tokens.get(end - 1).end())
            : -1;
    boolean closes =
        marks == 0
            && closing >= 0
            && (end == tokens.size()
                || closing
                    < (end + 1 < tokens.size() ? tokens.get(end + 1).start() : text.length()));
    return new Stretch(
        closes ? text.substring(tokens.get(start).start(), closing + 1) : typed, start, end);
  }

  /** Every stretch that is short enough to be a name, under its text in lower case. */
  Map<String, List<Stretch>> stretches() {
    Map<String, List<Stretch>> all = new HashMap<>();
    for (int start = 0; start < tokens.size(); start++) {
      for (int end = start + 1; end <= Math.min(tokens.size(), start + LONGEST_NAME); end++) {
        Stretch stretch = stretch(start, end);
        all.computeIfAbsent(stretch.typed().toLowerCase(Locale.ROOT), key -> new ArrayList<>())
            .add(stretch);
      }
    }
    return all;
  }

  /** The tokens that are exactly these characters, if there are such. */
  Optional<Stretch> at(int from, int to) {
    int start = -1;
    for (int at = 0; at < tokens.size(); at++) {
      start = tokens.get(at).start() == from ? at : start;
      if (tokens.get(at).end() == to && start >= 0) {
        return Optional.of(stretch(start, at + 1));
      }
    }
    return Optional.empty();
  }
}
