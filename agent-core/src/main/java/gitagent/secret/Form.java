package gitagent.secret;

/**
 * The exact form of a token, such as {@code {h32}-us{d1+}}. The head of {@code token-formats.txt}
 * explains the notation.
 */
final class Form {
  private Form() {}

  /** Where a token of this form ends if one starts at the position; otherwise -1. */
  static int end(String form, String line, int start) {
    int at = start;
    for (int i = 0; i < form.length(); i++) {
      if (form.charAt(i) != '{') {
        if (Chars.at(line, at++) != form.charAt(i)) {
          return -1;
        }
        continue;
      }
      int close = form.indexOf('}', i);
      boolean open = form.charAt(close - 1) == '+';
      int count = Integer.parseInt(form, i + 2, open ? close - 1 : close, 10);
      int from = at;
      // A bound keeps the scan linear, and the caller takes in the rest of a longer token.
      int most = open ? count + Tokens.JUDGED : count;
      while (at - from < most && holds(form.charAt(i + 1), Chars.at(line, at))) {
        at++;
      }
      if (at - from < count) {
        return -1;
      }
      if (at - from == most && open && close == form.length() - 1) {
        return at;
      }
      i = close;
    }
    return Chars.isAlphanumeric(Chars.at(line, at)) ? -1 : at;
  }

  /** The longest stretch that every token of the form has. */
  static String fixedPart(String form) {
    String longest = "";
    for (int from = 0; from < form.length(); ) {
      int open = form.indexOf('{', from);
      String part = form.substring(from, open < 0 ? form.length() : open);
      longest = part.length() > longest.length() ? part : longest;
      from = open < 0 ? form.length() : form.indexOf('}', open) + 1;
    }
    return longest;
  }

  private static boolean holds(char kind, char c) {
    return switch (kind) {
      case 'd' -> Chars.isDigit(c);
      case 'h' -> Chars.isDigit(c) || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F');
      case 'l' -> Chars.isDigit(c) || (c >= 'a' && c <= 'z');
      case 'c' -> Chars.isDigit(c) || (c >= 'A' && c <= 'Z');
      case 'a' -> Chars.isAlphanumeric(c);
      case 'u' -> Chars.isAlphanumeric(c) || c == '_' || c == '-';
      default -> throw new IllegalArgumentException("No characters are called " + kind);
    };
  }
}
