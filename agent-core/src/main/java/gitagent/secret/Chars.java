package gitagent.secret;

/** ASCII character classes. The scanner uses no regular expressions, so it loads and runs fast. */
final class Chars {
  private Chars() {}

  /** The character at a position, or NUL outside the text. */
  static char at(String text, int position) {
    return position >= 0 && position < text.length() ? text.charAt(position) : '\0';
  }

  static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  static boolean isLetter(char c) {
    return (char) ((c | ' ') - 'a') < 26;
  }

  static boolean isAlphanumeric(char c) {
    return isLetter(c) || isDigit(c);
  }

  static boolean isQuote(char c) {
    return c == '"' || c == '\'' || c == '`';
  }

  /** The end of the letters, digits and {@code others} that start at a position. */
  static int skip(String text, int from, String others) {
    int end = from;
    for (int length = text.length(); end < length; end++) {
      char c = text.charAt(end);
      if (!isAlphanumeric(c) && (others.isEmpty() || others.indexOf(c) < 0)) {
        break;
      }
    }
    return end;
  }

  static int skipSpaces(String text, int from) {
    int end = from;
    while (at(text, end) == ' ' || at(text, end) == '\t') {
      end++;
    }
    return end;
  }

  static boolean has(String text, char first, char last) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) >= first && text.charAt(i) <= last) {
        return true;
      }
    }
    return false;
  }

  static boolean hasAny(String text, String characters) {
    for (int i = 0; i < characters.length(); i++) {
      if (text.indexOf(characters.charAt(i)) >= 0) {
        return true;
      }
    }
    return false;
  }

  /** Whether capitals, small letters and digits alternate more often than in any name. */
  static boolean looksRandom(String text) {
    int changes = 0;
    int capitals = 0;
    int small = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      capitals += Character.isUpperCase(c) ? 1 : 0;
      small += Character.isLowerCase(c) ? 1 : 0;
      changes += i > 0 && Character.getType(c) != Character.getType(text.charAt(i - 1)) ? 1 : 0;
    }
    return Math.min(capitals, small) * 6 >= text.length() && changes * 5 >= text.length() * 2;
  }

  /** Whether it mixes digits and letters, as a key does and a word does not. */
  static boolean isMixed(String text) {
    return has(text, '0', '9') && (has(text, 'a', 'z') || has(text, 'A', 'Z'));
  }
}
