package gitagent.settings;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a {@code .env} file. Most of its lines are other programs', so none is an error. */
final class DotEnv {
  private static final Pattern ASSIGNMENT =
      Pattern.compile("\\h*(?:export\\h+)?([\\w.-]+)\\h*[=:]\\h*(.*)", Pattern.DOTALL);
  private static final Pattern COMMENT = Pattern.compile("(^|\\h)#");
  private static final String OPENING_QUOTES = "\"'`“‘";
  private static final String CLOSING_QUOTES = "\"'`”’";

  private DotEnv() {}

  /** The values by upper-case name. The last of a name wins, and nothing is expanded. */
  static Map<String, String> parse(String text) {
    Map<String, String> values = new HashMap<>();
    List<String> lines = text.replace("\uFEFF", "").lines().toList();
    int next = 0;
    while (next < lines.size()) {
      Matcher line = ASSIGNMENT.matcher(lines.get(next++));
      if (!line.matches()) {
        continue;
      }
      String value = line.group(2);
      int quote = value.isEmpty() ? -1 : OPENING_QUOTES.indexOf(value.charAt(0));
      if (quote < 0) {
        value = COMMENT.split(value, 2)[0];
      } else {
        char closing = CLOSING_QUOTES.charAt(quote);
        int end = value.indexOf(closing, 1);
        value = value.substring(1, end < 0 ? value.length() : end);
        next = end < 0 ? afterQuotedLines(lines, next, closing) : next;
      }
      values.put(line.group(1).toUpperCase(Locale.ROOT), value.replace('\u00A0', ' ').strip());
    }
    return values;
  }

  /** Skips the rest of a value of many lines. A quote that was merely left open hides nothing. */
  private static int afterQuotedLines(List<String> lines, int from, char closing) {
    for (int i = from; i < lines.size(); i++) {
      String line = lines.get(i).stripTrailing();
      int at = line.indexOf(closing);
      if (at >= 0) {
        return at == line.length() - 1 ? i + 1 : from;
      }
    }
    return from;
  }
}
