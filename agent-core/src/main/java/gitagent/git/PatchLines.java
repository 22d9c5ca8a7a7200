package gitagent.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** The lines of a stream, in bounded pieces: a minified bundle can be one line of any length. */
final class PatchLines {
  private static final int PIECE = 64 * 1024;

  /** Repeated at the start of the next piece, so that a cut cannot hide a token. */
  private static final int OVERLAP = 1024;

  private final InputStream in;
  private final byte[] buffer = new byte[PIECE];
  private int start;
  private int end;
  private boolean cut;
  private boolean continuation;

  PatchLines(InputStream in) {
    this.in = in;
  }

  /** The next line without its line feed, or null at the end. */
  @Nullable String next() throws IOException {
    continuation = cut;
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
        return take(at, at + 1);
      }
    }
  }

  /** Whether the last piece went on from the one before. */
  boolean isContinuation() {
    return continuation;
  }

  private String take(int until, int next) {
    String text = new String(buffer, start, until - start, UTF_8);
    start = next;
    return text;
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
