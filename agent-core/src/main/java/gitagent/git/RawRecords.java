package gitagent.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.host.Program;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Streams the records of git's output with one char for each byte, so that no name is damaged. */
public final class RawRecords {
  private final InputStream in;
  private final char separator;
  private byte[] buffer = new byte[64 * 1024];
  private int at;
  private int filled;

  public RawRecords(InputStream in, char separator) {
    this.in = in;
    this.separator = separator;
  }

  /** The next record, or null at the end. */
  public @Nullable String next() throws IOException {
    int length = 0;
    do {
      while (at + length < filled) {
        if (buffer[at + length] == separator) {
          String record = new String(buffer, at, length, ISO_8859_1);
          at += length + 1;
          return record;
        }
        length++;
      }
    } while (readMore());
    return null;
  }

  private boolean readMore() throws IOException {
    filled -= at;
    System.arraycopy(buffer, at, buffer, 0, filled);
    at = 0;
    if (filled == buffer.length) {
      buffer = Arrays.copyOf(buffer, filled * 2);
    }
    int read = in.read(buffer, filled, buffer.length - filled);
    filled += Math.max(0, read);
    return read >= 0;
  }

  /**
   * Passes over records that both have next, as far as both have been read, without making text of
   * them.
   *
   * @param spared how many of the last shared records to leave
   */
  void skipShared(RawRecords other, int spared) {
    int shared = Arrays.mismatch(buffer, at, filled, other.buffer, other.at, other.filled);
    int length = shared < 0 ? filled - at : shared;
    int ends = 0;
    while (length > 0 && (buffer[at + length - 1] != separator || ends++ < spared)) {
      length--;
    }
    at += length;
    other.at += length;
  }

  /** Hands over each record of a command that has {@code -z}. The last needs no NUL. */
  static boolean each(InputStream in, Consumer<String> consumer) throws IOException {
    return new RawRecords(in, '\0').forEach(consumer);
  }

  /** As above, for a read that must succeed. */
  public static void each(Repo repo, GitCommand command, Consumer<String> consumer) {
    repo.read(command, out -> each(out, consumer));
  }

  /** For a read that gives several records for each thing that it lists. */
  public static void inGroups(
      Repo repo, GitCommand command, int size, Consumer<List<String>> consumer) {
    List<String> group = new ArrayList<>();
    each(
        repo,
        command,
        record -> {
          group.add(record);
          if (group.size() == size) {
            consumer.accept(List.copyOf(group));
            group.clear();
          }
        });
  }

  private boolean forEach(Consumer<String> consumer) throws IOException {
    for (String record = next(); record != null; record = next()) {
      consumer.accept(record);
    }
    if (at < filled) {
      consumer.accept(new String(buffer, at, filled - at, ISO_8859_1));
    }
    return true;
  }

  /** The NUL-terminated records of a read that must succeed. */
  public static List<String> of(Repo repo, GitCommand command) {
    return split(repo, command, '\0');
  }

  public static List<String> lines(Repo repo, GitCommand command) {
    return split(repo, command, '\n');
  }

  /** The paths that a read lists with {@code -z}. */
  public static List<RepoPath> paths(Repo repo, GitCommand command) {
    return of(repo, command).stream().map(RepoPath::ofRaw).toList();
  }

  private static List<String> split(Repo repo, GitCommand command, char separator) {
    List<String> all = new ArrayList<>();
    repo.read(command, out -> new RawRecords(out, separator).forEach(all::add));
    return all;
  }

  /** Raw records as a command's input. */
  public static Program.Feed feed(Collection<String> records, char separator) {
    return in -> {
      OutputStream buffered = new BufferedOutputStream(in);
      for (String record : records) {
        write(buffered, record, separator);
      }
      buffered.flush();
    };
  }

  public static void write(OutputStream out, String record, char separator) throws IOException {
    out.write(record.getBytes(ISO_8859_1));
    out.write(separator);
  }

  /** Paths as the input of a command that has {@code -z --stdin}. */
  public static Program.Feed feed(Collection<RepoPath> paths) {
    return feed(paths.stream().map(RepoPath::raw).toList(), '\0');
  }

  /** Text as a raw record. */
  public static String raw(String text) {
    return new String(text.getBytes(UTF_8), ISO_8859_1);
  }

  /** A raw record as text, for people and for git's arguments. */
  public static String text(String raw) {
    return new String(raw.getBytes(ISO_8859_1), UTF_8);
  }
}
