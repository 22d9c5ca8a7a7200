package gitagent.git;

import gitagent.error.Failure;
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
    try {
      directory = Files.createTempDirectory(repo.layout().temporary(), "git-agent");
    } catch (IOException e) {
      throw Failure.io("make a temporary directory", e);
    }
  }

  private Scratch(Path directory) {
    this.directory = directory;
  }

  /** In the git directory, for a change, which must write nowhere but in its own repository. */
  public static Scratch inside(Layout layout) throws IOException {
    return new Scratch(Files.createTempDirectory(layout.gitDir(), INSIDE));
  }

  /** Removes those that a killed change left in the git directory. No change may be running. */
  public static void sweep(Layout layout) throws IOException {
    try (DirectoryStream<Path> left = Files.newDirectoryStream(layout.gitDir(), INSIDE + "*")) {
      left.forEach(directory -> new Scratch(directory).close());
    }
  }

  /** The command, with an index of this directory's in place of the real one. */
  public GitCommand indexed(GitCommand command) {
    return command.variable("GIT_INDEX_FILE", index().toString());
  }

  public Path index() {
    return file("index");
  }

  public Path file(String name) {
    return directory.resolve(name);
  }

  @Override
  public void close() {
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    } catch (IOException left) {
      // The system clears its temporary files, and the next change sweeps the git directory.
    }
  }
}
