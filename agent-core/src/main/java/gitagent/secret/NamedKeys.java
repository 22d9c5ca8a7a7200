package gitagent.secret;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Random values beside a name that suggests a key. The value is the stronger evidence here, so the
 * name and what joins the two can be looser than in {@link Assignments}: {@code MAPS_KEY}, a
 * default in {@code getenv("…", "…")}, an XML element or a flag.
 */
final class NamedKeys {
  static final int SHORTEST = 16;

  private static final String VALUE = "+/=_.-";
  private static final int LONGEST_NAME = 80;
  private static final int LONGEST_LINK = 24;

  /** A word of the name ends in one of these. */
  private static final List<String> TELLING =
      List.of(
          "key",
          "keystring",
          "secret",
          "token",
          "password",
          "passwd",
          "auth",
          "credential",
          "credentials",
          "creds");

  /** Words that make it the name of something public, or of a fact about a key. */
  private static final Set<String> HARMLESS =
      Set.of(
          "public pub pubkey publishable site sitekey host cache primary foreign sort partition row object idempotency websocket id ids uuid hash digest sha md checksum fingerprint thumbprint signature address name path file url uri type version page next csrf expected want mock fake dummy example"
              .split(" "));

  /** What may stand between the name and the value, without spaces, quotes and brackets. */
  private static final Set<String> LINKS =
      Set.of("=", ":", ":=", "=>", "?=", "||=", "??=", ":-", "||", "??", "?:", "or", ">", "value=");

  private NamedKeys() {}

  static List<String> clues() {
    return TELLING;
  }

  /** Whether a value can begin after this character. */
  static boolean mayFollow(char c) {
    return c == ' ' || c == '\t' || c == '=' || c == '>' || c == ':' || Chars.isQuote(c);
  }

  /**
   * The key that starts at this position, if one does.
   *
   * @param wordEnd the end of the letters and digits there
   * @param code whether this is source code, where a value without quotes is an expression
   * @param examples whether this is a test or a manual, whose data has names such as "keyHex"
   */
  static @Nullable Secret at(String line, int start, int wordEnd, boolean code, boolean examples) {
    int end = Math.min(wordEnd, start + Tokens.JUDGED);
    while (end - start < Tokens.JUDGED && isInValue(line, end)) {
      end++;
    }
    if (end - start < SHORTEST) {
      return null;
    }
    boolean quoted = Chars.isQuote(Chars.at(line, start - 1));
    boolean tight = Chars.at(line, start - 1) == '=' && Chars.isLetter(Chars.at(line, start - 2));
    if ((code && !quoted && !tight) || !followsName(line, start, quoted, examples)) {
      return null;
    }
    String value = line.substring(start, end);
    boolean whole = value.length() == Tokens.JUDGED || "([:@".indexOf(Chars.at(line, end)) < 0;
    return whole && Randomness.isDrawn(value) && !Assignments.isStandIn(value)
        ? new Secret("a secret value", start, Chars.skip(line, end, VALUE), true)
        : null;
  }

  /** An equals sign only pads the end of a value. Any other belongs to an assignment. */
  private static boolean isInValue(String line, int at) {
    char c = Chars.at(line, at);
    return c == '='
        ? !Chars.isAlphanumeric(Chars.at(line, at + 1))
        : Chars.isAlphanumeric(c) || c == '+' || c == '/' || c == '_' || c == '.' || c == '-';
  }

  private static boolean followsName(String line, int start, boolean quoted, boolean examples) {
    StringBuilder link = new StringBuilder();
    int end = start;
    while (end > 0 && start - end < LONGEST_LINK) {
      char c = line.charAt(end - 1);
      int word = line.startsWith(" or", end - 3) ? 2 : line.startsWith("\" value", end - 7) ? 5 : 0;
      if (word > 0) {
        link.insert(0, line, end - word, end);
      } else if (Chars.isAlphanumeric(c)) {
        break;
      } else if (" \t\"'`\\()]".indexOf(c) < 0) {
        link.insert(0, c);
      }
      end -= Math.max(1, word);
    }
    int from = end;
    while (end - from < LONGEST_NAME && isInName(Chars.at(line, from - 1))) {
      from--;
    }
    String name = line.substring(from, end);
    return isLink(link.toString(), name, line, end, quoted) && isTelling(words(name), examples);
  }

  private static boolean isLink(String link, String name, String line, int end, boolean quoted) {
    if (link.isEmpty()) {
      // Prose has such words too, so only a flag, a variable or a call takes a value with no sign.
      return name.startsWith("--")
          || (name.contains("_") && !Chars.has(name, 'a', 'z'))
          || (quoted && Chars.at(line, end) == '(');
    }
    return link.equals(",") ? quoted && Chars.isQuote(Chars.at(line, end)) : LINKS.contains(link);
  }

  private static boolean isInName(char c) {
    return Chars.isAlphanumeric(c) || c == '_' || c == '-' || c == '.';
  }

  /** "key" alone is what every map and test vector calls its own. */
  private static boolean isTelling(List<String> words, boolean lastOnly) {
    boolean telling = false;
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i);
      if (HARMLESS.contains(word)) {
        return false;
      }
      boolean alone = word.equals("key") && i == 0;
      telling |=
          !alone && (!lastOnly || i == words.size() - 1) && Assignments.endsWithAny(word, TELLING);
    }
    return telling;
  }

  /** The words of a name in any style, in small letters and without its numbers. */
  private static List<String> words(String name) {
    List<String> words = new ArrayList<>();
    int start = 0;
    for (int at = 0; at <= name.length(); at++) {
      char c = Chars.at(name, at);
      boolean hump =
          Character.isUpperCase(c)
              && (Character.isLowerCase(Chars.at(name, at - 1))
                  || Character.isLowerCase(Chars.at(name, at + 1)));
      if (hump || !Chars.isLetter(c)) {
        if (at > start) {
          words.add(name.substring(start, at).toLowerCase(Locale.ROOT));
        }
        start = hump ? at : at + 1;
      }
    }
    return words;
  }
}
