package gitagent.interpret.reader.learned;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.SortedMap;

/**
 * Rows of bytes under hashed keys. They lie in three arrays, so that a cold start reads them in a
 * few milliseconds.
 */
public final class ByteRows {
  private final int[] keys;
  private final int[] starts;
  private final byte[] bytes;

  private ByteRows(int[] keys, int[] starts, byte[] bytes) {
    this.keys = keys;
    this.starts = starts;
    this.bytes = bytes;
  }

  public static ByteRows of(SortedMap<Integer, byte[]> rows) {
    int[] starts = new int[rows.size() + 1];
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    int row = 0;
    for (byte[] each : rows.values()) {
      all.writeBytes(each);
      starts[++row] = all.size();
    }
    return new ByteRows(
        rows.keySet().stream().mapToInt(key -> key).toArray(), starts, all.toByteArray());
  }

  static ByteRows read(DataInputStream in) throws IOException {
    int[] keys = ints(in, in.readInt());
    int[] starts = ints(in, keys.length + 1);
    for (int row = 1; row < starts.length; row++) {
      starts[row] += starts[row - 1];
    }
    byte[] bytes = new byte[starts[keys.length]];
    in.readFully(bytes);
    return new ByteRows(keys, starts, bytes);
  }

  void write(DataOutputStream out) throws IOException {
    out.writeInt(keys.length);
    for (int key : keys) {
      out.writeInt(key);
    }
    // The lengths of the rows compress far better than their starts would.
    for (int row = 0; row < starts.length; row++) {
      out.writeInt(row == 0 ? 0 : starts[row] - starts[row - 1]);
    }
    out.write(bytes);
  }

  /** Empty for a key that has no row. */
  byte[] get(int key) {
    int row = Arrays.binarySearch(keys, key);
    return row < 0 ? new byte[0] : Arrays.copyOfRange(bytes, starts[row], starts[row + 1]);
  }

  private static int[] ints(DataInputStream in, int count) throws IOException {
    byte[] raw = new byte[count * Integer.BYTES];
    in.readFully(raw);
    int[] numbers = new int[count];
    ByteBuffer.wrap(raw).asIntBuffer().get(numbers);
    return numbers;
  }
}
