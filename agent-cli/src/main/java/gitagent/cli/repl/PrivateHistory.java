package gitagent.cli.repl;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.host.Environment;
import gitagent.host.FileModes;
import gitagent.secret.Redactor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jline.reader.impl.history.DefaultHistory;

/** Earlier requests, readable by the owner only. One that holds a secret is not kept. */
final class PrivateHistory extends DefaultHistory {
  private static final Pattern ENTRY = Pattern.compile("^\\d{1,18}:");

  /**
   * Creates or repairs the history file. If that fails it gives nothing, and the history lasts only
   * for this run.
   */
  static Optional<Path> file(Environment environment) {
    Path file = environment.stateHome().resolve("history-v1");
    try {
      Files.createDirectories(environment.stateHome());
      Files.write(file, new byte[0], StandardOpenOption.CREATE, StandardOpenOption.APPEND);
      FileModes.set(file, "rw-------");
      mend(file);
      return Optional.of(file);
    } catch (IOException unwritable) {
      return Optional.empty();
    }
  }

  /** JLine reads nothing from a file with one torn line, so such lines are dropped. */
  private static void mend(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    StringBuilder whole = new StringBuilder();
    new String(bytes, UTF_8)
        .lines()
        .filter(ENTRY.asPredicate())
        .forEach(line -> whole.append(line).append(System.lineSeparator()));
    byte[] mended = whole.toString().getBytes(UTF_8);
    if (!Arrays.equals(bytes, mended)) {
      Files.write(file, mended);
    }
  }

  @Override
  public void add(Instant time, String line) {
    if (Redactor.redact(line).equals(line)) {
      super.add(time, line);
    }
  }

  /** Ignores a failure to write, for which JLine would print a stack trace. */
  @Override
  public void save() {
    try {
      super.save();
    } catch (IOException | IllegalArgumentException unwritable) {
      // The history stays in memory for this run.
    }
  }
}
