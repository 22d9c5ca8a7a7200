package gitagent.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Reads the lists in the jar's {@code secret/} folder. Every start does, so it uses no regex. */
final class DataFile {
  private DataFile() {}

  /** The columns of each line that is neither blank nor a comment. */
  static List<String[]> rows(String name, String separator) {
    try (InputStream in = DataFile.class.getResourceAsStream("/secret/" + name)) {
      List<String[]> rows = new ArrayList<>();
      String text = new String(Objects.requireNonNull(in, name).readAllBytes(), UTF_8);
      for (String line : text.split("\n", -1)) {
        if (!line.isBlank() && !line.startsWith("#")) {
          String[] columns = line.split(separator, -1);
          for (int i = 0; i < columns.length; i++) {
            columns[i] = columns[i].strip();
          }
          rows.add(columns);
        }
      }
      return rows;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
