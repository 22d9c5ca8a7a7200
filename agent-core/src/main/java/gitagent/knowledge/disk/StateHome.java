package gitagent.knowledge.disk;

import gitagent.error.Failure;
import gitagent.host.Environment;
import gitagent.worktree.PrivateFiles;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The user's state on disk. Only its owner can enter the folder. */
public record StateHome(Path directory) {
  public static final String USER = "user";
  public static final String ACTIVE = "refs/heads/active";
  public static final String MAIN = "refs/heads/main";
  public static final String CANDIDATES = "refs/candidates/";

  /** Work that needs the lock. */
  public interface Work<T> {
    T run() throws IOException;
  }

  public static StateHome of(Environment environment) {
    return new StateHome(environment.dataHome().resolve("state-v1"));
  }

  /**
   * Hashes the texts with FNV-1a, since starting a cryptographic provider would slow every request.
   */
  public static String fingerprint(Collection<String> texts) {
    long hash = 0xcbf29ce484222325L;
    for (String text : texts) {
      for (int i = 0; i <= text.length(); i++) {
        hash = (hash ^ (i < text.length() ? text.charAt(i) : 0)) * 0x100000001b3L;
      }
    }
    return HexFormat.of().toHexDigits(hash);
  }

  public Path repository() {
    return directory.resolve("state.git");
  }

  public Path projections() {
    return directory.resolve("projections");
  }

  /** The active commit, read as git stores it. */
  public Optional<String> active() {
    return read(repository().resolve(ACTIVE))
        .map(String::strip)
        .or(
            () ->
                read(repository().resolve("packed-refs"))
                    .flatMap(
                        refs ->
                            refs.lines().filter(line -> line.endsWith(" " + ACTIVE)).findFirst())
                    .map(line -> line.substring(0, line.indexOf(' '))));
  }

  /**
   * Differs once a ref has moved or a candidate has come or gone. A candidate's ref is named after
   * it, so a listing is enough.
   */
  public String stamp() {
    List<String> texts =
        new ArrayList<>(
            List.of(
                Objects.requireNonNullElse(
                    repository().resolve(CANDIDATES).toFile().list(), new String[0])));
    Collections.sort(texts);
    for (String file : List.of(ACTIVE, MAIN, "packed-refs")) {
      texts.add(read(repository().resolve(file)).orElse(""));
    }
    return fingerprint(texts);
  }

  /** Takes turns with other threads and processes. A killed process leaves no lock behind. */
  public <T> T locked(Work<T> work) {
    // A file lock belongs to the whole process, so threads need the monitor as well.
    synchronized (StateHome.class) {
      try (FileChannel lock = PrivateFiles.open(directory.resolve("lock"))) {
        lock.lock();
        return work.run();
      } catch (IOException e) {
        throw Failure.io("use the agent's state in " + directory, e);
      }
    }
  }

  public static Optional<String> read(Path file) {
    try {
      return Files.exists(file) ? Optional.of(Files.readString(file)) : Optional.empty();
    } catch (NoSuchFileException justRemoved) {
      return Optional.empty();
    } catch (IOException e) {
      throw Failure.io("read " + file, e);
    }
  }
}
