package gitagent.secret;

import java.util.Arrays;

/**
 * Tells from a line's bytes that no rule could be sure of a secret in it, as is so of most lines.
 * It takes one look-up for each byte, however many formats there are.
 */
final class Sieve {
  /**
   * Text without which some rule cannot match. Its case does not count.
   *
   * @param following how many bytes with no space among them must come after it
   */
  record Clue(String text, int following) {}

  private static final int WIDTH = 3;

  /** The low five bits of a letter are the same in either case. */
  private static final int BITS = 5;

  private static final int LOW = (1 << BITS) - 1;
  private static final int SLOTS = 1 << (WIDTH * BITS);

  /** The clues, by their first three characters. */
  private static final Clue[][] CLUES = new Clue[SLOTS][];

  /** Which slots have a clue, in a table that is small enough for the processor's first cache. */
  private static final boolean[] TAKEN = new boolean[SLOTS];

  static {
    for (Clue clue : SecretScanner.clues()) {
      add(clue);
    }
  }

  private Sieve() {}

  /** A clue of under three characters takes every slot that begins with them. */
  private static void add(Clue clue) {
    int first = 0;
    for (int i = 0; i < WIDTH; i++) {
      first = (first << BITS) | (Chars.at(clue.text, i) & LOW);
    }
    int count = 1 << (BITS * Math.max(0, WIDTH - clue.text.length()));
    for (int slot = first; slot < first + count; slot++) {
      Clue[] more = TAKEN[slot] ? Arrays.copyOf(CLUES[slot], CLUES[slot].length + 1) : new Clue[1];
      more[more.length - 1] = clue;
      CLUES[slot] = more;
      TAKEN[slot] = true;
    }
  }

  /** Whether the line needs a closer look. One with a NUL does, since it may be UTF-16. */
  static boolean holds(byte[] bytes, int from, int until) {
    int slot = 0;
    for (int at = from; at < until; at++) {
      slot = ((slot << BITS) | (bytes[at] & LOW)) & (SLOTS - 1);
      int start = at - WIDTH + 1;
      if (bytes[at] == 0
          || (TAKEN[slot] && start >= from && any(CLUES[slot], bytes, start, until))) {
        return true;
      }
    }
    return hasTaggedWord(bytes, from, until);
  }

  /** A long word after a dash or an underscore. One that long cannot lie between two probes. */
  private static boolean hasTaggedWord(byte[] bytes, int from, int until) {
    int length = Tokens.SHORTEST_UNLISTED;
    for (int probe = from + length; probe < until; probe += length) {
      int end = probe;
      while (end < until && Chars.isAlphanumeric((char) bytes[end])) {
        end++;
      }
      int before = probe;
      while (before > from && Chars.isAlphanumeric((char) bytes[before])) {
        before--;
      }
      if (end - before > length && (bytes[before] == '_' || bytes[before] == '-')) {
        return true;
      }
      probe = end;
    }
    return false;
  }

  private static boolean any(Clue[] clues, byte[] bytes, int start, int until) {
    for (Clue clue : clues) {
      if (isAt(clue, bytes, start, until)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isAt(Clue clue, byte[] bytes, int start, int until) {
    int end = start + clue.text.length();
    if (end + clue.following > until) {
      return false;
    }
    for (int at = start; at < end; at++) {
      if ((bytes[at] | ' ') != (clue.text.charAt(at - start) | ' ')) {
        return false;
      }
    }
    for (int at = end; at < end + clue.following; at++) {
      if (bytes[at] == ' ') {
        return false;
      }
    }
    return true;
  }
}
