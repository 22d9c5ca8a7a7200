package gitagent.secret;

/** Tells what a generator drew from what a person typed. */
final class Randomness {
  private static final int SHORTEST = 10;

  /** Names have shorter parts than this, and the last part of a UUID is as long. */
  private static final int LONG_PIECE = 12;

  private Randomness() {}

  /** Whether it may be a generated key or password, in any alphabet. */
  static boolean isDrawn(String text) {
    if (text.length() < SHORTEST || !(Chars.isMixed(text) || Chars.looksRandom(text))) {
      return false;
    }
    int changes = changes(text);
    boolean restless = changes * 5 >= text.length() * 2;
    if (Chars.has(text, 'a', 'z') && Chars.has(text, 'A', 'Z')) {
      return restless && inSyllables(text) * 2 < text.length();
    }
    return restless || (hasLongPiece(text) && changes * 6 >= text.length());
  }

  /** Whether it is only short words and numbers in small letters, as the name of a thing is. */
  static boolean isName(String text) {
    return !Chars.has(text, 'A', 'Z') && !hasLongPiece(text);
  }

  /** How often one kind of character follows another. What parts the words of a name is none. */
  private static int changes(String text) {
    int changes = -1;
    int last = -1;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if ("_-./ ".indexOf(c) < 0) {
        int kind = Chars.isAlphanumeric(c) ? Character.getType(c) : 0;
        changes += kind == last ? 0 : 1;
        last = kind;
      }
    }
    return changes;
  }

  /** How many characters are in runs of three small letters or more, as in a camel-case name. */
  private static int inSyllables(String text) {
    int count = 0;
    int run = 0;
    for (int i = 0; i < text.length(); i++) {
      run = text.charAt(i) >= 'a' && text.charAt(i) <= 'z' ? run + 1 : 0;
      count += run == 3 ? 3 : run > 3 ? 1 : 0;
    }
    return count;
  }

  private static boolean hasLongPiece(String text) {
    for (int start = 0; start < text.length(); ) {
      int end = Chars.skip(text, start, "");
      if (end - start >= LONG_PIECE) {
        return true;
      }
      start = end + 1;
    }
    return false;
  }
}
