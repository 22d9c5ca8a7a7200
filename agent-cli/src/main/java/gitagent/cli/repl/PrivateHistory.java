package gitagent.cli.repl;

import gitagent.host.Environment;
import gitagent.secret.Redactor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Optional;
import org.jline.reader.impl.history.DefaultHistory;

/** Earlier requests, readable by the owner only. One that holds a secret is not kept. */
final class PrivateHistory extends DefaultHistory {
  /** The file, made ready; nothing if it cannot be, and history then lasts for this run. */
  static Optional<Path> file(Environment environment) {
    Path file = environment.stateHome().resolve("history-v1");
    try {
      Files.createDirectories(environment.stateHome());
      Files.write(file, new byte[0], StandardOpenOption.CREATE, StandardOpenOption.APPEND);
      if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
      }
      return Optional.of(file);
    } catch (IOException unwritable) {
      return Optional.empty();
    }
  }

  @Override
  public void add(Instant time, String line) {
    if (Redactor.redact(line).equals(line)) {
      super.add(time, line);
    }
  }

  /**
   * JLine would print a stack trace for a damaged file or a full disk; history is not worth one.
   */
  @Override
  public void load() {
    try {
      super.load();
    } catch (IOException | IllegalArgumentException damaged) {
      // The conversation starts without it.
    }
  }

  @Override
  public void save() {
    try {
      super.save();
    } catch (IOException | IllegalArgumentException unwritable) {
      // It is still in memory.
    }
  }
}
