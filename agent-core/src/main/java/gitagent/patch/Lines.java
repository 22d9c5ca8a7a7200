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

  /** Holds the current piece, from {@link #from} to {@link #until}, while it is current. */
  final byte[] buffer = new byte[PIECE];

  int from;
  int until;

  /** Whether the current piece's line goes on in the next. */
  boolean cut;

  /** How many bytes have been read. */
  long size;

  private final InputStream in;
  private int start;
  private int end;

  public Lines(InputStream in) {
    this.in = in;
  }

  /** The next line with its line break, or the first 64 KB of a longer one; null at the end. */
  public byte @Nullable [] next() throws IOException {
    while (cut) {
      advance();
    }
    return advance() ? Arrays.copyOfRange(buffer, from, until) : null;
  }

  /** Moves to the next piece without copying it, and says whether there is one. */
  boolean advance() throws IOException {
    cut = false;
    int searched = 0;
    do {
      int at = lineBreak(buffer, start + searched, end);
      if (at < end) {
        return take(at + 1, at + 1);
      }
      searched = end - start;
      if (searched == PIECE) {
        cut = true;
        return take(end, end - OVERLAP);
      }
    } while (fill());
    return start < end && take(end, end);
  }

  /** Where the current piece ends, without its line break. */
  int textEnd() {
    return buffer[until - 1] == '\n' ? until - 1 : until;
  }

  private static int lineBreak(byte[] bytes, int from, int until) {
    int at = from;
    while (at < until && bytes[at] != '\n') {
      at++;
    }
    return at;
  }

  private boolean take(int last, int next) {
    from = start;
    until = last;
    start = next;
    return true;
  }

  private boolean fill() throws IOException {
    System.arraycopy(buffer, start, buffer, 0, end - start);
    end -= start;
    start = 0;
    int read = Math.max(0, in.read(buffer, end, PIECE - end));
    end += read;
    size += read;
    return read > 0;
  }
}
