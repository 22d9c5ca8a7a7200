package gitagent.git;

import gitagent.error.Failure;
import gitagent.host.Disk;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A temporary directory for an index, objects or drafts that are thrown away. */
public final class Scratch implements AutoCloseable {
  private static final String INSIDE = "git-agent-tmp-";

  private final Path directory;

  /** In the temporary directory, for a read, which must not write to the repository. */
  public Scratch(Repo repo) {
    this(repo.layout().temporary(), "git-agent");
  }

  private Scratch(Path parent, String prefix) {
    try {
      directory = Files.createTempDirectory(parent, prefix);
    } catch (IOException e) {
      throw Failure.io("make a temporary directory", e);
    }
  }

  /** In the git directory, for a change, which must write nowhere but in its own repository. */
  public static Scratch inside(Layout layout) {
    return new Scratch(layout.gitDir(), INSIDE);
  }

  /** Removes those that a killed change left in the git directory. No change may be running. */
  public static void sweep(Layout layout) throws IOException {
    try (DirectoryStream<Path> left = Files.newDirectoryStream(layout.gitDir(), INSIDE + "*")) {
      left.forEach(Scratch::remove);
    }
  }

  public Path file(String name) {
    return directory.resolve(name);
  }

  @Override
  public void close() {
    remove(directory);
  }

  private static void remove(Path directory) {
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Disk.delete(file);
      }
    } catch (IOException left) {
      // The system clears its temporary files, and the next change sweeps the git directory.
    }
  }
}
