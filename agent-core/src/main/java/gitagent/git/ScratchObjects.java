package gitagent.git;

import gitagent.error.Failure;
import java.io.IOException;
import java.nio.file.Files;

/** A throw-away object store over the repository's own, so that planning writes nothing there. */
public final class ScratchObjects implements AutoCloseable {
  private final Scratch scratch;
  private final Repo view;

  public ScratchObjects(Repo repo) {
    scratch = new Scratch(repo);
    try {
      Files.writeString(
          Files.createDirectories(scratch.file("objects/info")).resolve("alternates"),
          repo.layout().commonDir().resolve("objects") + "\n");
    } catch (IOException e) {
      scratch.close();
      throw Failure.io("make a temporary object store", e);
    }
    view = repo.withObjects(scratch.file("objects"));
  }

  /** The repository, with every new object going to this store. */
  public Repo view() {
    return view;
  }

  @Override
  public void close() {
    scratch.close();
  }
}
