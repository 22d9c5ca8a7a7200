package gitagent.journal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.host.Program;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Streams the records of git's output as raw {@link Names}. */
final class Records {
  private final InputStream in;
  private final char separator;
  private final byte[] buffer = new byte[64 * 1024];
  private String text = "";
  private int at;

  Records(InputStream in, char separator) {
    this.in = in;
    this.separator = separator;
  }

  @Nullable String next() throws IOException {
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

  /** The NUL-separated records of a read that must succeed. */
  static List<String> of(Repo repo, GitCommand command) {
    return split(repo, command, '\0');
  }

  static List<String> lines(Repo repo, GitCommand command) {
    return split(repo, command, '\n');
  }

  private static List<String> split(Repo repo, GitCommand command, char separator) {
    return repo.read(
        command,
        out -> {
          List<String> all = new ArrayList<>();
          Records records = new Records(out, separator);
          for (String record = records.next(); record != null; record = records.next()) {
            all.add(record);
          }
          return all;
        });
  }

  /** Raw records as a command's input. */
  static Program.Feed feed(Collection<String> records, char separator) {
    return in -> {
      for (String record : records) {
        in.write(Names.bytes(record + separator));
      }
    };
  }
}
