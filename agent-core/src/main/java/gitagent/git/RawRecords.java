package gitagent.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.host.Program;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Streams the records of git's output with one char for each byte, so that no name is damaged. */
public final class RawRecords {
  private final InputStream in;
  private final char separator;
  private final byte[] buffer = new byte[64 * 1024];
  private String text = "";
  private int at;

  public RawRecords(InputStream in, char separator) {
    this.in = in;
    this.separator = separator;
  }

  /** The next record, or null at the end. */
  public @Nullable String next() throws IOException {
    int end = text.indexOf(separator, at);
    while (end < 0) {
      int read = in.read(buffer);
      if (read < 0) {
        return null;
      }
      text = text.substring(at) + new String(buffer, 0, read, ISO_8859_1);
      at = 0;
      end = text.indexOf(separator);
    }
    String record = text.substring(at, end);
    at = end + 1;
    return record;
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
    if (at < text.length()) {
      consumer.accept(text.substring(at));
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
        buffered.write((record + separator).getBytes(ISO_8859_1));
      }
      buffered.flush();
    };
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
