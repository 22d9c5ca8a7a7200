package gitagent.patch;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The lines of a stream, in bounded pieces: a minified bundle can be one line of any length. */
public final class Lines {
  private static final int PIECE = 64 * 1024;

  /** Repeated at the start of the next piece, so that a cut cannot hide a token. */
  private static final int OVERLAP = 1024;

  private final InputStream in;
  private final byte[] buffer = new byte[PIECE];
  private int start;
  private int end;
  private boolean cut;

  public Lines(InputStream in) {
    this.in = in;
  }

  /** The next line with its line break, or the first 64 KB of a longer one; null at the end. */
  public byte @Nullable [] next() throws IOException {
    while (cut) {
      piece();
    }
    return piece();
  }

  /** The next piece of a line that was cut, or null if it has ended. */
  byte @Nullable [] more() throws IOException {
    return cut ? piece() : null;
  }

  private byte @Nullable [] piece() throws IOException {
    cut = false;
    for (int at = start; ; at++) {
      if (at == end) {
        if (end - start == PIECE) {
          cut = true;
          return take(end, end - OVERLAP);
        }
        at -= start;
        if (!fill()) {
          return start == end ? null : take(end, end);
        }
      }
      if (buffer[at] == '\n') {
        return take(at + 1, at + 1);
      }
    }
  }

  private byte[] take(int until, int next) {
    byte[] piece = Arrays.copyOfRange(buffer, start, until);
    start = next;
    return piece;
  }

  private boolean fill() throws IOException {
    System.arraycopy(buffer, start, buffer, 0, end - start);
    end -= start;
    start = 0;
    int read = in.read(buffer, end, PIECE - end);
    end += Math.max(read, 0);
    return read > 0;
  }
}
