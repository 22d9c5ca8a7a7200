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

  /** The lines that are neither blank nor comments. */
  static List<String> lines(String name) {
    try (InputStream in = DataFile.class.getResourceAsStream("/secret/" + name)) {
      List<String> lines = new ArrayList<>();
      String text = new String(Objects.requireNonNull(in, name).readAllBytes(), UTF_8);
      for (String line : text.split("\n", -1)) {
        if (!line.isBlank() && !line.startsWith("#")) {
          lines.add(line);
        }
      }
      return lines;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
