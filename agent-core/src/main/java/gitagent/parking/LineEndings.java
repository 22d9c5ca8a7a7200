package gitagent.parking;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Keeps a file's line endings when its text is replaced. */
public final class LineEndings {
  private LineEndings() {}

  /** The text with the model's line endings; as it is if the model mixes them, or has none. */
  public static String like(String model, String text) {
    long lines = model.chars().filter(c -> c == '\n').count();
    int crlf = model.length() - model.replace("\r\n", "\n").length();
    if (lines == 0 || (crlf != 0 && crlf != lines)) {
      return text;
    }
    String plain = text.replace("\r\n", "\n");
    return crlf == 0 ? plain : plain.replace("\n", "\r\n");
  }

  /** Rewrites a text file with another's line endings. Latin-1 keeps every other byte. */
  static void match(Path model, Path file) throws IOException {
    String text = Files.readString(file, ISO_8859_1);
    String matched = like(Files.readString(model, ISO_8859_1), text);
    if (text.indexOf('\0') < 0 && !matched.equals(text)) {
      Files.writeString(file, matched, ISO_8859_1);
    }
  }
}
