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
  private static final int JUDGED = 120;

  /** Ids that are no secret have the form of an unlisted token too, but are shorter than this. */
  static final int SHORTEST_UNLISTED = 32;

  private static final String AFTER = "after ";
  private static final int SLOTS = 2048;

  /** By how they begin, so that a word is held against few of them however long the list is. */
  private static final Format[][] FORMATS = load();

  private Tokens() {}

  private static Format[][] load() {
    Format[][] formats = new Format[SLOTS][];
    Arrays.fill(formats, new Format[0]);
    for (String[] columns : DataFile.rows("token-formats.txt", "\\|")) {
      String others = columns[3].equals("none") ? "" : columns[3];
      int shortest = Integer.parseInt(columns[2]);
      for (String prefix : columns[1].split(" ", -1)) {
        int slot = slot(prefix, 0);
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
        clues.add(new Sieve.Clue(format.prefix, format.shortest));
      }
    }
    return clues;
  }

  /** The token whose prefix starts at this position, if one does. */
  static @Nullable Secret at(String line, int start) {
    for (Format format : FORMATS[slot(line, start)]) {
      if (line.startsWith(format.prefix, start) && fits(format, line, start)) {
        int from = start + format.prefix.length();
        int end = Chars.skip(line, from, format.others);
        return new Secret(format.kind, format.prefix.endsWith(" ") ? from : start, end, true);
      }
    }
    return unlisted(line, start);
  }

  private static boolean fits(Format format, String line, int start) {
    int from = start + format.prefix.length();
    String rest = run(line, from, format.others);
    if (rest.length() < format.shortest) {
      return false;
    }
    return switch (format.rule) {
      case "any" -> true;
      case "random" -> Chars.isMixed(rest) || Chars.skip(rest, 0, "") >= 32;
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
  private static @Nullable Secret unlisted(String line, int start) {
    if (" \t\0\"'`=".indexOf(Chars.at(line, start - 1)) < 0) {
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
