package gitagent.patch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.stream.LongStream;

/** Fits the diffs of several files into so many bytes. */
public final class TextBudget {
  private TextBudget() {}

  /** The most that any one text may take: small ones stay whole, and the rest share equally. */
  public static int share(int budget, LongStream sizes) {
    long[] ascending = sizes.sorted().toArray();
    long room = budget;
    int waiting = ascending.length;
    for (long size : ascending) {
      if (size > room / waiting) {
        return (int) (room / waiting);
      }
      room -= size;
      waiting--;
    }
    return budget;
  }

  /** The start of a text that fits so many bytes. */
  public static String fit(String text, int most) {
    byte[] all = text.getBytes(UTF_8);
    if (all.length <= most) {
      return text;
    }
    int end = Math.max(most - 1, 0);
    while (end > 0 && (all[end] & 0xC0) == 0x80) {
      end--;
    }
    return end == 0 ? "" : new String(all, 0, end, UTF_8).stripTrailing() + "\n";
  }

  public static int bytes(String text) {
    return text.getBytes(UTF_8).length;
  }
}
