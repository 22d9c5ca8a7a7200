package gitagent.diff;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.error.Failure;
import gitagent.text.Words;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** What one pass over a work-tree file tells. A link counts as the text of its target. */
public record FileFacts(long lines, long bytes, boolean binary) {
  /** Git looks this far for a NUL. */
  private static final int BINARY_PROBE = 8000;

  public static FileFacts of(Path file) {
    try (InputStream in = open(file)) {
      byte[] buffer = new byte[8192];
      long lines = 0;
      long bytes = 0;
      boolean binary = false;
      byte last = '\n';
      for (int n = in.read(buffer); n > 0; n = in.read(buffer)) {
        for (int i = 0; i < n; i++) {
          lines += buffer[i] == '\n' ? 1 : 0;
          binary |= buffer[i] == 0 && bytes + i < BINARY_PROBE;
        }
        bytes += n;
        last = buffer[n - 1];
      }
      return new FileFacts(lines + (last == '\n' ? 0 : 1), bytes, binary);
    } catch (IOException e) {
      throw Failure.io("read " + file, e);
    }
  }

  /** The bytes that git would take from a path, before filters; none if it is not a file. */
  public static InputStream open(Path file) throws IOException {
    if (Files.isSymbolicLink(file)) {
      return new ByteArrayInputStream(Files.readSymbolicLink(file).toString().getBytes(UTF_8));
    }
    return Files.isRegularFile(file) ? Files.newInputStream(file) : InputStream.nullInputStream();
  }

  /** Such as "3 lines". */
  public String size() {
    return binary ? Words.count(bytes, "byte") : Words.count(lines, "line");
  }
}
