package gitagent.knowledge.disk;

import gitagent.error.Failure;
import gitagent.host.Environment;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The user's state on disk. Only its owner can enter the folder. */
public record StateHome(Path directory) {
  public static final String USER = "user";
  public static final String ACTIVE = "refs/heads/active";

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

  /** Takes turns with other threads and processes. A killed process leaves no lock behind. */
  public <T> T locked(Work<T> work) {
    // A file lock belongs to the whole process, so threads need the monitor as well.
    synchronized (StateHome.class) {
      try {
        createPrivate(directory);
        try (FileChannel lock =
            FileChannel.open(
                directory.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
          lock.lock();
          return work.run();
        }
      } catch (IOException e) {
        throw Failure.io("use the agent's state in " + directory, e);
      }
    }
  }

  static void createPrivate(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
      if (FileSystems.getDefault().supportedFileAttributeViews().contains("posix")) {
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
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

  /** Replaces a file in one step. Call it under the lock. */
  public static void write(Path file, String text) throws IOException {
    Path aside = Files.createDirectories(file.resolve("..").normalize()).resolve(".aside");
    Files.writeString(aside, text);
    Files.move(aside, file, StandardCopyOption.ATOMIC_MOVE);
  }

  /** Removes a file or a whole folder of ours. */
  public static void remove(Path path) throws IOException {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      for (Path child : list(path)) {
        remove(child);
      }
    }
    Files.deleteIfExists(path);
  }

  public static List<Path> list(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> children = Files.list(folder)) {
      return children.toList();
    }
  }
}
