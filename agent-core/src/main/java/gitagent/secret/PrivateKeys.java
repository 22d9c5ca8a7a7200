package gitagent.secret;

import java.util.List;

/** Private keys in PEM form, whether on lines of their own or inside a string. */
final class PrivateKeys {
  private static final String KIND = "a private key";
  private static final String BASE64 = "+/=";
  private static final int BODY = 16;

  /** A header, such as Proc-Type, or a blank line may come before the body. */
  private static final int MOST_OTHER_LINES = 4;

  /** How many more lines without a body the open key may have; 0 if none is open. */
  private int patience;

  private boolean reported;

  void scan(String line, List<Secret> found) {
    int from = 0;
    if (patience == 0 && isBodyLine(line)) {
      // A hunk or a range of lines can begin in the middle of a key.
      int start = "+- ".indexOf(line.charAt(0)) >= 0 && line.strip().length() % 2 == 1 ? 1 : 0;
      found.add(new Secret(KIND, start, line.stripTrailing().length(), false));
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
    for (int at = line.indexOf("-----BEGIN ", from);
        at >= 0;
        at = line.indexOf("-----BEGIN ", at + 1)) {
      int label = at + "-----BEGIN ".length();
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

  private static boolean isBodyLine(String line) {
    if (line.length() < 64 || line.length() > 72) {
      return false;
    }
    String text = line.stripTrailing();
    return text.length() >= 64
        && Chars.skip(text, 1, BASE64) == text.length()
        && Chars.has(text, 'a', 'z')
        && Chars.has(text, 'G', 'Z')
        && Chars.has(text, '0', '9');
  }
}
