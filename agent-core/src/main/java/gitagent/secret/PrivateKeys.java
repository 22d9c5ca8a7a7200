package gitagent.secret;

import java.util.List;

/** Private keys in PEM form, whether on lines of their own or inside a string. */
final class PrivateKeys {
  static final String BEGIN = "-----BEGIN ";

  private static final String KIND = "a private key";
  private static final String BASE64 = "+/=";
  private static final int BODY = 16;

  /** A header, such as Proc-Type, or a blank line may come before the body. */
  private static final int MOST_OTHER_LINES = 4;

  /** How many more lines without a body the open key may have; 0 if none is open. */
  private int patience;

  private boolean reported;
  private boolean afterFullLine;

  boolean isOpen() {
    return patience > 0;
  }

  void scan(String line, List<Secret> found) {
    int from = 0;
    if (patience == 0) {
      withoutHeader(line, found);
    }
    while (from < line.length() || patience > 0) {
      if (patience == 0) {
        from = open(line, from, found);
        if (from < 0) {
          return;
        }
      }
      int end = line.indexOf("-----END", from);
      boolean body = body(line, from, end < 0 ? line.length() : end, found);
      if (end < 0) {
        patience = body ? MOST_OTHER_LINES : patience - 1;
        return;
      }
      patience = 0;
      from = end + 1;
    }
  }

  /** The position after the next header, or -1. */
  private int open(String line, int from, List<Secret> found) {
    for (int at = line.indexOf(BEGIN, from); at >= 0; at = line.indexOf(BEGIN, at + 1)) {
      int label = at + BEGIN.length();
      int end = Chars.skip(line, label, " ");
      if (line.substring(label, end).contains("PRIVATE KEY") && line.startsWith("-----", end)) {
        patience = MOST_OTHER_LINES + 1;
        // A program that only looks for the header has it in quotes, and no body after it.
        reported = "\0\r".indexOf(Chars.at(line, Chars.skipSpaces(line, end + 5))) >= 0;
        if (reported) {
          found.add(new Secret(KIND, end + 5, end + 5, true));
        }
        return end + 5;
      }
    }
    return -1;
  }

  private boolean body(String line, int from, int until, List<Secret> found) {
    boolean any = false;
    for (int start = from; start < until; start++) {
      if (line.charAt(start) == '\\') {
        start++;
      } else if (start > 0 || line.charAt(0) != '+') {
        int end = Chars.skip(line, start, BASE64);
        String run = line.substring(start, end);
        boolean looksRandom = run.length() >= BODY && (Chars.isMixed(run) || run.startsWith("MII"));
        // The last line of a body may be of any length.
        boolean rest =
            reported
                && run.length() >= 4
                && start <= from + 1
                && Chars.skipSpaces(line, end) >= until - 1;
        if (looksRandom
            || rest
            || (reported && run.length() >= 4 && (run.endsWith("=") || run.length() >= 40))) {
          found.add(new Secret(KIND, start, end, !reported));
          reported = true;
          any = true;
        }
        start = Math.max(start, end - 1);
      }
    }
    return any;
  }

  /**
   * A hunk, a search or a range of lines can begin in the middle of a key, and put anything before
   * each line. A full line is known by its width, and the short last one by following it.
   */
  private void withoutHeader(String line, List<Secret> found) {
    boolean full = false;
    for (int start = 0; line.length() >= 64 && start < line.length(); start++) {
      int end = Chars.skip(line, start, BASE64);
      // A diff's plus signs at either end are base64 too.
      if (end - start >= 64 && end - start <= 78 && Chars.looksRandom(line.substring(start, end))) {
        found.add(new Secret(KIND, start + (line.charAt(start) == '+' ? 1 : 0), end, false));
        full = true;
      }
      start = end;
    }
    if (afterFullLine && !full) {
      lastWord(line, found);
    }
    afterFullLine = full;
  }

  /** Adds a key's last line if the next line closes the key, which may be all that is shown. */
  static void beforeEnd(String line, String next, List<Secret> found) {
    if (next.contains("-----END ") && next.contains("PRIVATE KEY")) {
      lastWord(line, found);
    }
  }

  private static void lastWord(String line, List<Secret> found) {
    int end = line.stripTrailing().length();
    int start = end;
    while (start > 0 && Chars.skip(line.substring(start - 1, start), 0, BASE64) == 1) {
      start--;
    }
    start += start == 0 && line.startsWith("+") ? 1 : 0;
    if (start < end && mayBeBody(line.substring(start, end))) {
      found.add(new Secret(KIND, start, end, false));
    }
  }

  /** Whether a word could be a line of a key, of any length, and is no ordinary word. */
  static boolean mayBeBody(String word) {
    return word.length() >= 4
        && Chars.skip(word, 0, BASE64) == word.length()
        && Chars.has(word, 'A', 'Z')
        && (word.endsWith("=")
            || (word.length() % 4 == 0 && Chars.isMixed(word))
            || Chars.looksRandom(word));
  }
}
