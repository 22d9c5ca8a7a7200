package gitagent.interpret.phrasebook;

import gitagent.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text of a request, read by position, since Chinese has no spaces to split at. */
record Sentence(String text) {
  private static final String OPENING = "\"'`“‘「";
  private static final String CLOSING = "\"'`”’」";
  private static final String BREAKS = ",;!?，。；！？、：";
  private static final int LONGEST_NAME = 200;
  private static final int LONGEST_TITLE = 8;
  private static final String THROUGH = " *(?:-|–|to|through|到|至) *";
  private static final String BESIDES = " *(?:, *and|[,，、和]|and) *";
  private static final Pattern RANGES =
      Pattern.compile("\\d{1,7}(?:(?:" + THROUGH + "|" + BESIDES + ")\\d{1,7}){0,100}");

  /** A stretch that could fill a slot. */
  record Span(String value, int end, boolean quoted) {}

  int skipSpace(int from) {
    int at = from;
    while (at < text.length() && isSpace(text.charAt(at))) {
      at++;
    }
    return at;
  }

  boolean isChineseAt(int from) {
    int at = skipSpace(from);
    return at < text.length() && Words.isChinese(text.substring(at, at + 1));
  }

  /** Where a word of the table ends, if it stands at this position; else -1. */
  int afterWord(int from, String word) {
    int at = skipSpace(from);
    if (!isLatin(word.charAt(word.length() - 1))) {
      return text.regionMatches(true, at, word, 0, word.length()) ? at + word.length() : -1;
    }
    int end = at;
    while (end < text.length() && continuesName(end)) {
      end++;
    }
    String typed = text.substring(at, end).toLowerCase(Locale.ROOT).replace('’', '\'');
    // Options are compared exactly, because -d and -D mean different things.
    boolean same =
        word.startsWith("-")
            ? text.substring(at, end).equals(word)
            : typed.equals(word) || typed.equals(word.replace("'", "")) || isTypo(typed, word);
    return same ? end : -1;
  }

  /**
   * Whether the typed word is a long word with two letters swapped or one missing. Such typing
   * errors cannot spell another request.
   */
  private static boolean isTypo(String typed, String word) {
    if (word.length() < 6 || typed.isEmpty() || typed.charAt(0) != word.charAt(0)) {
      return false;
    }
    for (int i = 1; i + 1 < word.length(); i++) {
      char one = word.charAt(i);
      char next = word.charAt(i + 1);
      boolean mayMiss = one == next || word.length() > 7;
      if (typed.equals(word.substring(0, i) + next + one + word.substring(i + 2))
          || (mayMiss && typed.equals(word.substring(0, i) + word.substring(i + 1)))) {
        return true;
      }
    }
    return false;
  }

  /** The quoted text here, or else every run that could be one name, shortest first. */
  List<Span> names(int from) {
    int at = skipSpace(from);
    if (isQuote(at)) {
      return quoted(at);
    }
    List<Span> spans = new ArrayList<>();
    for (int end = at + 1; end <= Math.min(text.length(), at + LONGEST_NAME); end++) {
      char last = text.charAt(end - 1);
      if (isSpace(last) || BREAKS.indexOf(last) >= 0) {
        break;
      }
      if (end == text.length() || last > 127 || !continuesName(end)) {
        spans.add(new Span(text.substring(at, end), end, false));
      }
    }
    return spans;
  }

  /** As {@link #names}, but a run may go on over a few spaces. */
  List<Span> titles(int from) {
    int at = skipSpace(from);
    if (isQuote(at)) {
      return quoted(at);
    }
    List<Span> spans = new ArrayList<>();
    int next = at;
    for (int words = 0; words < LONGEST_TITLE && !isQuote(skipSpace(next)); words++) {
      for (Span word : names(next)) {
        spans.add(new Span(text.substring(at, word.end()), word.end(), false));
        next = word.end();
      }
      if (next == text.length() || !isSpace(text.charAt(next))) {
        break;
      }
    }
    return spans;
  }

  /** The quoted text here, or else the words up to a comma, a "then" or the end. */
  List<Span> words(int from) {
    int at = skipSpace(from);
    if (isQuote(at)) {
      return quoted(at);
    }
    Matcher stop = Pattern.compile("(?i)[,;，；。]|\\b(?:and )?then\\b|然后").matcher(text);
    int end = stop.find(at) ? stop.start() : text.length();
    String value = text.substring(at, end).strip();
    boolean last = text.substring(end).matches("(?is)。?|[,;，；]?\\s*((and )?then\\b|然后).*");
    // Unquoted, "fix login and push" could be one message, or a message and a push.
    boolean doubtful =
        Pattern.compile("(?i)\\b(and|but|please)\\b|并|再|(^|\\s)-").matcher(value).find();
    return value.isEmpty() || !last || doubtful ? List.of() : List.of(new Span(value, end, false));
  }

  /** The line numbers here, such as "3 to 5 and 9", in the form that tools take: "3-5,9". */
  List<Span> ranges(int from) {
    Matcher ranges = RANGES.matcher(text).region(skipSpace(from), text.length());
    return ranges.lookingAt()
        ? List.of(
            new Span(
                ranges.group().replaceAll(THROUGH, "-").replaceAll(BESIDES, ","),
                ranges.end(),
                false))
        : List.of();
  }

  /** All that is left, as typed. */
  List<Span> rest(int from) {
    String value = text.substring(from).strip();
    return value.isEmpty() ? List.of() : List.of(new Span(value, text.length(), false));
  }

  private boolean isQuote(int at) {
    return at < text.length() && OPENING.indexOf(text.charAt(at)) >= 0;
  }

  private List<Span> quoted(int at) {
    char close = CLOSING.charAt(OPENING.indexOf(text.charAt(at)));
    int end = text.indexOf(close, at + 1);
    // An apostrophe inside a word, as in "don't", does not close the quotation.
    while (end >= 0 && end + 1 < text.length() && isLatin(text.charAt(end + 1))) {
      end = text.indexOf(close, end + 1);
    }
    return end <= at + 1
        ? List.of()
        : List.of(new Span(text.substring(at + 1, end), end + 1, true));
  }

  /** A full stop or colon belongs to a name only when more of the name follows. */
  private boolean continuesName(int at) {
    char c = text.charAt(at);
    if (".:'’".indexOf(c) >= 0) {
      return at + 1 < text.length() && (isLatin(text.charAt(at + 1)) || text.charAt(at + 1) == '/');
    }
    return isLatin(c) || "-_/~^@{}+#=".indexOf(c) >= 0;
  }

  private static boolean isSpace(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c);
  }

  private static boolean isLatin(char c) {
    return c < 0x250 && Character.isLetterOrDigit(c);
  }
}
