package gitagent.git;

import gitagent.error.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Comparator;
import java.util.stream.Stream;

/** An index in a temporary folder, for working out a commit without touching the repository. */
public final class ScratchIndex implements AutoCloseable {
  private final Repo repo;
  private final Path directory;

  private ScratchIndex(Repo repo, Path directory) {
    this.repo = repo;
    this.directory = directory;
  }

  /** Starts as a copy of the worktree's index. */
  public static ScratchIndex copyOf(Repo repo) {
    try {
      ScratchIndex scratch = new ScratchIndex(repo, Files.createTempDirectory("git-agent-index"));
      Path index = repo.layout().gitDir().resolve("index");
      if (Files.exists(index)) {
        // Git compares the index's own time with each file's, to spot edits in the same instant.
        FileTime written = Files.getLastModifiedTime(index);
        Files.setLastModifiedTime(Files.copy(index, scratch.file()), written);
      }
      return scratch;
    } catch (IOException e) {
      throw Failure.io("copy the index to a temporary folder", e);
    }
  }

  public Path file() {
    return directory.resolve("index");
  }

  /** The command, run on this index. */
  public GitCommand on(GitCommand command) {
    return command.variable("GIT_INDEX_FILE", file().toString());
  }

  /** As {@link #on}, and any objects that it writes stay in the temporary folder too. */
  public GitCommand apart(GitCommand command) {
    String objects = repo.layout().commonDir().resolve("objects").toString();
    return on(command)
        .variable("GIT_OBJECT_DIRECTORY", directory.toString())
        .variable(
            "GIT_ALTERNATE_OBJECT_DIRECTORIES",
            '"' + objects.replace("\\", "\\\\").replace("\"", "\\\"") + '"');
  }

  @Override
  public void close() {
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    } catch (IOException leftBehind) {
      // It is in the system's temporary folder, and must not fail a commit that was made.
    }
  }
}
