package gitagent.secret;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Passwords and keys that are given to a name, as in {@code db_password = "…"}. */
final class Assignments {
  private static final int LONGEST_NAME = 80;
  private static final int LONGEST_VALUE = 4096;

  /** A value without quotes is judged by its start, since it may hold further assignments. */
  private static final int JUDGED = 128;

  private static final List<String> PASSWORDS =
      List.of("password", "passwd", "passphrase", "_pass", "_pwd", "_pw");
  private static final List<String> KEYS =
      List.of(
          "secret",
          "token",
          "apikey",
          "api_key",
          "secret_key",
          "secretkey",
          "secret_key_base",
          "access_key",
          "accesskey",
          "private_key",
          "privatekey",
          "auth_key",
          "accountkey",
          "signing_key",
          "encryption_key",
          "_auth");

  private static final List<String> TYPES = List.of("str = ", "string = ", "String = ", "&str = ");

  /** Words that mark a value as an example, or as the name of a setting. */
  private static final Set<String> STAND_INS =
      Set.of(
          "your my example sample dummy fake placeholder changeme change replace redacted todo none null true false undefined required optional string password passwd pass pwd secret token key test here env"
              .split(" "));

  private Assignments() {}

  /** Each name that counts holds one of these. */
  static List<String> clues() {
    return List.of("pass", "pwd", "_pw", "-pw", "secret", "token", "key", "auth");
  }

  /**
   * The secret that is assigned to the name between two positions, if one is.
   *
   * @param code whether this is source code, where a value without quotes is an expression
   */
  static @Nullable Secret after(String line, int nameStart, int nameEnd, boolean code) {
    int start = valueStart(line, nameEnd);
    if (start < 0) {
      return null;
    }
    String written = line.substring(Math.max(nameStart, nameEnd - LONGEST_NAME), nameEnd);
    String name = written.toLowerCase(Locale.ROOT).replace('-', '_');
    boolean password = endsWithAny(name, PASSWORDS) || name.equals("pwd");
    if (!password && !endsWithAny(name, KEYS)) {
      return null;
    }
    boolean escaped = Chars.at(line, start) == '\\';
    char quote = Chars.at(line, escaped ? start + 1 : start);
    boolean quoted = Chars.isQuote(quote);
    start += quoted ? (escaped ? 2 : 1) : 0;
    int end = valueEnd(line, start, quoted ? quote : ' ', escaped);
    String value = line.substring(start, end);
    if (isReference(value)
        || (quoted
            ? Chars.at(line, escaped ? end + 1 : end) != quote && value.length() < LONGEST_VALUE
            : isExpression(value))) {
      return null;
    }
    // In source code a bare value can only be a secret inside a string or a comment: NAME=value.
    boolean tight = start == nameEnd + 1 && line.charAt(nameEnd) == '=';
    boolean variable = tight && !Chars.has(written, 'a', 'z');
    if (!quoted && code && !(variable && Chars.isMixed(value))) {
      return null;
    }
    boolean word = !Chars.has(value, '0', '9') && !Chars.hasAny(value, "!@#$%^&*+");
    if (!quoted && word && !variable && (Chars.hasAny(value, "._") || !endsLine(line, end))) {
      return null;
    }
    boolean telling =
        password
            ? value.length() >= 6
            : value.length() >= (name.endsWith("secret") || variable ? 8 : 12)
                && (Chars.isMixed(value) || value.length() >= 20);
    if (!telling || (word && value.equalsIgnoreCase(name))) {
      return null;
    }
    // A label or an error text has capitals, and a phrase chosen as a password seldom does.
    boolean phrase = name.endsWith("passphrase") || (password && !Chars.has(value, 'A', 'Z'));
    boolean prose = value.contains(" ") && (value.endsWith(" ") || (word && !phrase));
    boolean fragment = quoted && Chars.at(line, Chars.skipSpaces(line, end + 1)) == '+';
    end = quoted || value.length() < JUDGED ? end : Chars.skip(line, end, "+/=_.-");
    boolean sure =
        !prose
            && !fragment
            && !isStandIn(value)
            && (password || Chars.isMixed(value) || !Chars.hasAny(value, "_./ "));
    return prose && isStandIn(value)
        ? null
        : new Secret(password ? "a password" : "a secret value", start, end, sure);
  }

  /** Past the name's closing quote, any type and the sign; -1 if nothing is assigned. */
  private static int valueStart(String line, int nameEnd) {
    int at = nameEnd + (Chars.at(line, nameEnd) == '\\' ? 1 : 0);
    at += Chars.isQuote(Chars.at(line, at)) ? 1 : 0;
    at = Chars.skipSpaces(line, at + (Chars.at(line, at) == ']' ? 1 : 0));
    char sign = Chars.at(line, at);
    char next = Chars.at(line, at + 1);
    if ((sign != '=' && sign != ':') || next == sign) {
      return -1;
    }
    at = Chars.skipSpaces(line, at + (next == '=' || next == '>' ? 2 : 1));
    for (String type : TYPES) {
      if (line.startsWith(type, at)) {
        return at + type.length();
      }
    }
    return at;
  }

  private static int valueEnd(String line, int start, char quote, boolean escaped) {
    String stops = quote == ' ' ? " \t\r\\\"'`,;&" : escaped ? "\\" : String.valueOf(quote);
    int limit = Math.min(line.length(), start + (quote == ' ' ? JUDGED : LONGEST_VALUE));
    int end = Math.min(start, limit);
    while (end < limit && stops.indexOf(line.charAt(end)) < 0) {
      end += line.charAt(end) == '\\' ? 2 : 1;
    }
    return Math.min(end, limit);
  }

  private static boolean endsLine(String line, int end) {
    return "\0\r#;&".indexOf(Chars.at(line, Chars.skipSpaces(line, end))) >= 0;
  }

  private static boolean isExpression(String value) {
    return Chars.hasAny(value, "([{<") || value.endsWith(")") || value.endsWith(":");
  }

  /** A variable, a template, a path or a mask: it says where the secret is and not what. */
  static boolean isReference(String value) {
    if (value.isEmpty()
        || value.contains("${")
        || value.contains("{{")
        || value.contains("$(")
        || value.contains("#{")) {
      return true;
    }
    char first = value.charAt(0);
    return "<{[%(~…".indexOf(first) >= 0
        || (first == '/' && !Chars.isMixed(value))
        || (first == '$' && Chars.skip(value, 1, "_.:") == value.length())
        || value.startsWith("./")
        || value.contains("://")
        || value.replace(String.valueOf(first), "").isEmpty();
  }

  /** Such as "your-api-key", "changeme" or "DB_PASSWORD". */
  static boolean isStandIn(String value) {
    String lower = value.toLowerCase(Locale.ROOT);
    if (lower.contains("xxxx") || lower.contains("...") || lower.contains("***")) {
      return true;
    }
    // A UUID in an example is one digit over and over.
    if (value.length() == 36
        && value.replace("-", "").replace(value.substring(0, 1), "").isEmpty()) {
      return true;
    }
    if (Chars.has(value, '0', '9')) {
      return false;
    }
    for (int start = 0; start < lower.length(); ) {
      int end = Chars.skip(lower, start, "");
      if (isStandInWord(lower.substring(start, end))) {
        return true;
      }
      start = end + 1;
    }
    return false;
  }

  /** One of the words, or two run together as in "mypassword". */
  private static boolean isStandInWord(String word) {
    for (String first : STAND_INS) {
      if (word.startsWith(first)
          && (word.equals(first) || STAND_INS.contains(word.substring(first.length())))) {
        return true;
      }
    }
    return false;
  }

  static boolean endsWithAny(String name, List<String> endings) {
    for (String ending : endings) {
      if (name.endsWith(ending)) {
        return true;
      }
    }
    return false;
  }
}
