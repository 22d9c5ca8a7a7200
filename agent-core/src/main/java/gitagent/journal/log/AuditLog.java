package gitagent.journal.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.error.Failure;
import gitagent.text.Json;
import gitagent.worktree.PrivateFiles;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.function.Predicate;

/** The audit log: one JSON object a line, only ever added to, and read from the end. */
public final class AuditLog {
  private static final int BLOCK = 64 * 1024;

  private AuditLog() {}

  /** One write in append mode, so that processes need no lock to share the file. */
  public static void append(Path file, JsonNode entry, boolean durable) throws IOException {
    try (FileChannel out = PrivateFiles.open(file, StandardOpenOption.APPEND)) {
      String line = (endsTorn(file) ? "\n" : "") + Json.write(entry) + "\n";
      ByteBuffer bytes = ByteBuffer.wrap(line.getBytes(UTF_8));
      while (bytes.hasRemaining()) {
        out.write(bytes);
      }
      if (durable) {
        out.force(false);
      }
    }
  }

  private static boolean endsTorn(Path file) throws IOException {
    try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
      in.seek(Math.max(0, in.length() - 1));
      int last = in.read();
      return last >= 0 && last != '\n';
    }
  }

  /** Shows each whole entry to the reader, newest first, for as long as it answers true. */
  public static void backwards(Path file, Predicate<ObjectNode> reader) throws IOException {
    if (!Files.exists(file)) {
      return;
    }
    try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
      byte[] rest = new byte[0];
      for (long position = in.length(); position > 0; ) {
        int size = (int) Math.min(BLOCK, position);
        position -= size;
        byte[] block = new byte[size + rest.length];
        in.seek(position);
        in.readFully(block, 0, size);
        System.arraycopy(rest, 0, block, size, rest.length);
        int end = block.length;
        for (int i = size - 1; i >= (position == 0 ? -1 : 0); i--) {
          if (i < 0 || block[i] == '\n') {
            if (!offer(new String(block, i + 1, end - i - 1, UTF_8), reader)) {
              return;
            }
            end = i;
          }
        }
        rest = Arrays.copyOf(block, Math.max(0, end));
      }
    }
  }

  private static boolean offer(String line, Predicate<ObjectNode> reader) {
    JsonNode json;
    try {
      json = Json.parse(line);
    } catch (Failure torn) {
      return true;
    }
    return !(json instanceof ObjectNode entry && entry.has("id")) || reader.test(entry);
  }
}
