package gitagent.git;

import gitagent.error.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;

/** A temporary copy of the worktree's index, for working out a commit without staging. */
public final class ScratchIndex implements AutoCloseable {
  private final Scratch scratch;

  private ScratchIndex(Scratch scratch) {
    this.scratch = scratch;
  }

  public static ScratchIndex copyOf(Repo repo) {
    ScratchIndex copy = new ScratchIndex(new Scratch(repo));
    Path index = repo.layout().gitDir().resolve("index");
    try {
      if (Files.exists(index)) {
        // Git compares the index's own time with each file's, to spot edits in the same instant.
        FileTime written = Files.getLastModifiedTime(index);
        Files.setLastModifiedTime(Files.copy(index, copy.file()), written);
      }
      return copy;
    } catch (IOException e) {
      copy.close();
      throw Failure.io("copy the index to a temporary folder", e);
    }
  }

  public Path file() {
    return scratch.index();
  }

  /** The command, run on this index. */
  public GitCommand on(GitCommand command) {
    return scratch.indexed(command);
  }

  @Override
  public void close() {
    scratch.close();
  }
}
