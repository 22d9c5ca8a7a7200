package gitagent.patch;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A file of any size as one number for each line, and the places of the lines that look like
 * conflict markers. Line endings do not count.
 */
public final class HashedLines {
  /**
   * A line that starts with a run of one of git's four marker signs.
   *
   * @param line counted from 0
   * @param end the offset after its line ending
   */
  record Marker(char sign, int size, int line, long start, long end, boolean crlf) {}

  private static final int PRIME = 0x01000193;
  private static final int START = 0x811c9dc5;

  final List<Marker> markers = new ArrayList<>();
  private final int shortest;
  private int[] hashes = new int[64];
  private int count;
  private long size;
  private boolean endsOpen;
  private int lastFound;

  private HashedLines(int shortest) {
    this.shortest = shortest;
  }

  /**
   * Reads a stream to its end.
   *
   * @param newline a line feed in the file's encoding, which gives its width and byte order
   * @param shortest the fewest signs that make a marker
   */
  static HashedLines read(InputStream in, byte[] newline, int shortest) throws IOException {
    HashedLines lines = new HashedLines(shortest);
    Line line = new Line(0);
    int width = newline.length;
    byte[] buffer = new byte[1 << 16];
    for (int n; (n = in.readNBytes(buffer, 0, buffer.length)) > 0; lines.size += n) {
      for (int at = 0; at + width <= n; at += width) {
        int unit = 0;
        for (int i = 0; i < width; i++) {
          unit = unit << 8 | (buffer[at + (newline[0] == 0 ? i : width - 1 - i)] & 0xff);
        }
        if (unit == '\n' || (unit == 0xfeff && lines.size + at == 0)) {
          long end = lines.size + at + width;
          if (unit == '\n') {
            lines.add(line, end);
          }
          line = new Line(end);
        } else {
          line.add(unit);
        }
      }
    }
    lines.endsOpen = line.length > 0;
    if (lines.endsOpen) {
      lines.add(line, lines.size);
    }
    return lines;
  }

  /** The line that is being read. */
  private static final class Line {
    final long start;
    int hash = START;
    int hashBeforeLast = START;
    long length;
    int first;
    int last;
    int run;
    int afterRun = '\n';

    Line(long start) {
      this.start = start;
    }

    void add(int unit) {
      first = length == 0 ? unit : first;
      if (run == length && unit == first) {
        run++;
      } else if (run == length) {
        afterRun = unit;
      }
      hashBeforeLast = hash;
      hash = (hash ^ unit) * PRIME;
      last = unit;
      length++;
    }

    boolean isMarker() {
      boolean bare = length == run + (last == '\r' ? 1 : 0);
      return first == '=' ? bare : "<|>".indexOf(first) >= 0 && (bare || afterRun == ' ');
    }
  }

  private void add(Line line, long end) {
    boolean crlf = line.last == '\r';
    if (line.run >= shortest && line.isMarker()) {
      markers.add(new Marker((char) line.first, line.run, count, line.start, end, crlf));
    }
    hashes = count < hashes.length ? hashes : Arrays.copyOf(hashes, count * 2);
    hashes[count++] = crlf ? line.hashBeforeLast : line.hash;
  }

  int count() {
    return count;
  }

  /** In bytes. */
  long size() {
    return size;
  }

  /** Whether the last line has no line ending. */
  boolean endsOpen() {
    return endsOpen;
  }

  int[] range(int from, int to) {
    return Arrays.copyOfRange(hashes, from, to);
  }

  int hash(Marker marker) {
    return hashes[marker.line()];
  }

  boolean hasAt(int line, int[] run) {
    return line >= 0
        && line + run.length <= count
        && Arrays.equals(hashes, line, line + run.length, run, 0, run.length);
  }

  boolean endsWith(int[] run) {
    return hasAt(count - run.length, run);
  }

  /** The first line, from this one on, at which these lines follow one another; else -1. */
  int find(int[] run, int from) {
    for (int line = from; line + run.length <= count; line++) {
      if (run.length == 0 || (hashes[line] == run[0] && hasAt(line, run))) {
        return line;
      }
    }
    return -1;
  }

  /** Conflicts are looked up in the file's order, so each search starts where the last ended. */
  boolean has(int[] run) {
    int found = find(run, lastFound);
    found = found < 0 ? find(run, 0) : found;
    lastFound = Math.max(found, 0);
    return found >= 0;
  }
}
