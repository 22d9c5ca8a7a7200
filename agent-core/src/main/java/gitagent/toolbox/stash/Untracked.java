package gitagent.toolbox.stash;

import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Removes untracked files by name, which {@code git clean} cannot do for more than fit a command.
 */
public final class Untracked {
  private Untracked() {}

  /** Deletes the files, and the directories that this leaves empty. */
  public static void delete(Path root, List<String> files) throws IOException {
    for (String file : files) {
      Path path = root.resolve(file);
      Files.deleteIfExists(path);
      for (Path parent = path.getParent();
          parent != null && !parent.equals(root);
          parent = parent.getParent()) {
        try {
          Files.delete(parent);
        } catch (DirectoryNotEmptyException inUse) {
          break;
        }
      }
    }
  }
}
