package gitagent.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;

/** Splits the output of a git command that was given {@code -z}. */
final class NulRecords {
  private NulRecords() {}

  /** Hands over each record as it arrives, and gives their number. The last needs no NUL. */
  static int each(InputStream in, Consumer<String> consumer) throws IOException {
    byte[] buffer = new byte[8192];
    ByteArrayOutputStream record = new ByteArrayOutputStream();
    int count = 0;
    for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
      int start = 0;
      for (int at = 0; at < length; at++) {
        if (buffer[at] == 0) {
          record.write(buffer, start, at - start);
          consumer.accept(record.toString(UTF_8));
          record.reset();
          start = at + 1;
          count++;
        }
      }
      record.write(buffer, start, length - start);
    }
    if (record.size() > 0) {
      consumer.accept(record.toString(UTF_8));
      count++;
    }
    return count;
  }
}
