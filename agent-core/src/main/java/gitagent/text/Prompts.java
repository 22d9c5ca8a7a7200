package gitagent.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.Properties;

/** The files of {@code prompts/}, as packaged in the jar. */
public final class Prompts {
  private Prompts() {}

  public static String read(String file) {
    try (InputStream in = Prompts.class.getResourceAsStream("/prompts/" + file)) {
      return new String(Objects.requireNonNull(in, file).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static Properties properties(String file) {
    Properties properties = new Properties();
    try {
      properties.load(new StringReader(read(file)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return properties;
  }
}
