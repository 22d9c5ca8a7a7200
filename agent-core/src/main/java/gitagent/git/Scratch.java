package gitagent.git;

import gitagent.error.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A temporary directory, outside the repository, for an index or objects that are thrown away. */
public final class Scratch implements AutoCloseable {
  private final Path directory;

  public Scratch() {
    try {
      directory = Files.createTempDirectory("git-agent");
    } catch (IOException e) {
      throw Failure.io("make a temporary directory", e);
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

  /** The command, reading the repository's objects but writing new ones here. */
  GitCommand aside(GitCommand command, Layout layout) {
    String objects = layout.commonDir().resolve("objects").toString();
    // Quoted, since a colon would split the list.
    return command
        .variable("GIT_OBJECT_DIRECTORY", directory.toString())
        .variable("GIT_ALTERNATE_OBJECT_DIRECTORIES", Blobs.quoted(objects));
  }

  @Override
  public void close() {
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    } catch (IOException left) {
      // The system clears its temporary files.
    }
  }
}
