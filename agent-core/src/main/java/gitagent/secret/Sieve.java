package gitagent.secret;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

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
  private static final Clue[] @Nullable [] CLUES = new Clue[SLOTS][];

  /** All bits for a letter or a digit and none for the rest, which counts a word with no branch. */
  private static final byte[] IN_WORD = new byte[256];

  static {
    for (char c = 0; c < 128; c++) {
      IN_WORD[c] = (byte) (Chars.isAlphanumeric(c) ? -1 : 0);
    }
    for (Clue clue : SecretScanner.clues()) {
      add(clue);
    }
  }

  private Sieve() {}

  /** A clue of under three characters takes every slot that begins with them. */
  private static void add(Clue clue) {
    int first = 0;
    for (int i = 0; i < WIDTH; i++) {
      first = first << BITS | (Chars.at(clue.text, i) & LOW);
    }
    int count = 1 << BITS * Math.max(0, WIDTH - clue.text.length());
    for (int slot = first; slot < first + count; slot++) {
      Clue[] known = CLUES[slot];
      Clue[] more = known == null ? new Clue[1] : Arrays.copyOf(known, known.length + 1);
      more[more.length - 1] = clue;
      CLUES[slot] = more;
    }
  }

  /** Whether the line needs a closer look. One with a NUL does, since it may be UTF-16. */
  static boolean holds(byte[] bytes, int from, int until) {
    int slot = 0;
    int word = 0;
    for (int at = from; at < until; at++) {
      int c = bytes[at] & 0xff;
      slot = (slot << BITS | (c & LOW)) & (SLOTS - 1);
      word = (word + 1) & IN_WORD[c];
      Clue[] clues = CLUES[slot];
      if (c == 0
          || word >= Tokens.SHORTEST_UNLISTED
          || (clues != null
              && at - from >= WIDTH - 1
              && any(clues, bytes, at - WIDTH + 1, until))) {
        return true;
      }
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
