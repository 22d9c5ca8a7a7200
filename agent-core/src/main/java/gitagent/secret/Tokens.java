package gitagent.secret;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cloud and service tokens, known by how they begin. {@code token-formats.txt} lists them. */
final class Tokens {
  /** One prefix, with the other columns of its line. */
  private record Format(String prefix, int shortest, String others, String rule, String kind) {}

  /** A token is judged by its start, which keeps the scan linear. */
  static final int JUDGED = 120;

  /** Ids that are no secret have the form of an unlisted token too, but are shorter than this. */
  static final int SHORTEST_UNLISTED = 32;

  private static final String AFTER = "after ";
  private static final String FORM = "form ";
  private static final int SLOTS = 2048;

  /** The slot of the formats with no prefix, which are tried on a word of some length. */
  private static final int NO_PREFIX = SLOTS;

  private static final int LONG_WORD = 24;
  private static final int FEWEST_DISTINCT = 6;

  /** By how they begin, so that a word is held against few of them however long the list is. */
  private static final Format[][] FORMATS = load();

  private Tokens() {}

  private static Format[][] load() {
    Format[][] formats = new Format[SLOTS + 1][];
    Arrays.fill(formats, new Format[0]);
    for (String[] columns : DataFile.rows("token-formats.txt", "\\|")) {
      String others = columns[3].equals("none") ? "" : columns[3];
      int shortest = Integer.parseInt(columns[2]);
      for (String prefix : columns[1].split(" ", -1)) {
        int slot = prefix.isEmpty() ? NO_PREFIX : slot(prefix, 0);
        Format[] alike = Arrays.copyOf(formats[slot], formats[slot].length + 1);
        alike[alike.length - 1] =
            new Format(prefix.replace('·', ' '), shortest, others, columns[4], columns[0]);
        formats[slot] = alike;
      }
    }
    return formats;
  }

  /** A mark inside a token may be one character, and any other prefix has at least two. */
  private static int slot(String text, int start) {
    char first = text.charAt(start);
    return (Chars.isAlphanumeric(first) ? first * 53 + Chars.at(text, start + 1) : first) % SLOTS;
  }

  static List<Sieve.Clue> clues() {
    List<Sieve.Clue> clues = new ArrayList<>();
    for (Format[] alike : FORMATS) {
      for (Format format : alike) {
        clues.add(
            format.prefix.isEmpty()
                ? new Sieve.Clue(Form.fixedPart(format.rule.substring(FORM.length())), 0)
                : new Sieve.Clue(format.prefix, format.shortest));
      }
    }
    return clues;
  }

  /** The token that starts with the word or the mark between two positions, if one does. */
  static @Nullable Secret at(String line, int start, int wordEnd) {
    Secret listed = among(FORMATS[slot(line, start)], line, start);
    if (listed == null && wordEnd - start >= LONG_WORD) {
      listed = among(FORMATS[NO_PREFIX], line, start);
    }
    return listed == null ? unlisted(line, start, wordEnd) : listed;
  }

  private static @Nullable Secret among(Format[] formats, String line, int start) {
    for (Format format : formats) {
      int from = start + format.prefix.length();
      if (line.length() - from < format.shortest || !line.startsWith(format.prefix, start)) {
        continue;
      }
      int known =
          format.rule.startsWith(FORM)
              ? endOfForm(format, line, start)
              : fits(format, line, start) ? from : -1;
      if (known >= 0) {
        int end = Chars.skip(line, known, format.others);
        return new Secret(format.kind, format.prefix.endsWith(" ") ? from : start, end, true);
      }
    }
    return null;
  }

  /** An example has the form too, but is filled with zeros or the like. */
  private static int endOfForm(Format format, String line, int start) {
    int from = start + format.prefix.length();
    int end = Form.end(format.rule.substring(FORM.length()), line, from);
    return end >= 0
            && !isInsideEncodedData(line, start)
            && line.substring(from, end).chars().distinct().count() >= FEWEST_DISTINCT
        ? end
        : -1;
  }

  private static boolean fits(Format format, String line, int start) {
    int from = start + format.prefix.length();
    String rest = run(line, from, format.others);
    if (rest.length() < format.shortest) {
      return false;
    }
    return switch (format.rule) {
      case "any" -> true;
      case "random" ->
          (Chars.isMixed(rest) && !Randomness.isName(rest)) || Chars.skip(rest, 0, "") >= 32;
      case "strict" -> !isInsideEncodedData(line, start) && isDrawn(rest);
      case "capitals" -> rest.length() <= format.shortest + 4 && !Chars.has(rest, 'a', 'z');
      case "jwt" ->
          line.substring(from, Math.min(line.length(), from + 4 * JUDGED)).contains(".eyJ");
      default -> follows(format.rule.substring(AFTER.length()), line, start) && isDrawn(rest);
    };
  }

  /**
   * New services copy one form: a short tag, an underscore or a dash, and a long random string. So
   * a value of that form is taken for a token even if its tag is not on the list.
   */
  private static @Nullable Secret unlisted(String line, int start, int wordEnd) {
    char after = Chars.at(line, wordEnd);
    if ((after != '_' && after != '-') || " \t\0\"'`=>".indexOf(Chars.at(line, start - 1)) < 0) {
      return null;
    }
    int from = start;
    for (int at = start; at < start + 20 && isTagCharacter(Chars.at(line, at)); at++) {
      from = line.charAt(at) == '_' || line.charAt(at) == '-' ? at + 1 : from;
    }
    if (from < start + 3 || line.length() - from < SHORTEST_UNLISTED) {
      return null;
    }
    String rest = run(line, from, "");
    // Checksums and publishable keys have the same form.
    boolean open = line.startsWith("sha", start) || line.startsWith("pk_", start);
    boolean ends = "+/=.".indexOf(Chars.at(line, from + rest.length())) < 0;
    return !open && ends && rest.length() >= SHORTEST_UNLISTED && Chars.looksRandom(rest)
        ? new Secret("a token", start, Chars.skip(line, from, "_-"), true)
        : null;
  }

  private static boolean isTagCharacter(char c) {
    return (c >= 'a' && c <= 'z') || Chars.isDigit(c) || c == '_' || c == '-';
  }

  private static String run(String line, int from, String others) {
    String window = line.substring(from, Math.min(line.length(), from + JUDGED));
    return window.substring(0, Chars.skip(window, 0, others));
  }

  private static boolean isDrawn(String text) {
    String word = text.substring(0, Chars.skip(text, 0, ""));
    boolean hexadecimal =
        word.length() >= 32 && !Chars.has(word, 'g', 'z') && !Chars.has(word, 'G', 'Z');
    return hexadecimal ? Chars.isMixed(word) : Chars.looksRandom(text);
  }

  /** Any short prefix turns up by chance in enough base64. */
  private static boolean isInsideEncodedData(String line, int start) {
    char before = Chars.at(line, start - 1);
    return start > 1 && (before == '+' || before == '/');
  }

  private static boolean follows(String pattern, String line, int start) {
    for (int i = 0; i < pattern.length(); i++) {
      char c = Chars.at(line, start - pattern.length() + i);
      if (pattern.charAt(i) == '#' ? !Chars.isDigit(c) : c != pattern.charAt(i)) {
        return false;
      }
    }
    return true;
  }
}
