package gitagent.diff;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Reads lines as bytes, and keeps no more of one than the caller can use. */
public final class Lines {
  private final InputStream in;
  private final int longest;
  private final byte[] buffer = new byte[65_536];
  private int at;
  private int end;

  public Lines(InputStream in, int longest) {
    this.in = in;
    this.longest = longest;
  }

  /** The next line with its line break, cut to the longest allowed; null at the end. */
  public byte @Nullable [] next() throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    while (true) {
      if (at == end) {
        at = 0;
        end = Math.max(0, in.read(buffer));
        if (end == 0) {
          return line.size() == 0 ? null : line.toByteArray();
        }
      }
      int from = at;
      boolean whole = false;
      while (at < end && !whole) {
        whole = buffer[at++] == '\n';
      }
      line.write(buffer, from, Math.min(at - from, longest - line.size()));
      if (whole) {
        return line.toByteArray();
      }
    }
  }
}
