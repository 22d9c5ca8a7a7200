package gitagent.rehearsal;

import gitagent.git.ObjectFormat;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.worktree.FileState;
import gitagent.worktree.WorkTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/**
 * The files as they were just before a step: the real ones, overlaid with what earlier steps made
 * of them.
 */
final class EarlierFiles {
  private final Path real;
  private final Path shadow;
  private final Path temporary;
  private final Map<RepoPath, Path> overlays = new HashMap<>();

  EarlierFiles(Repo shadow) {
    real = shadow.original().root();
    this.shadow = shadow.root();
    temporary = shadow.layout().temporary();
  }

  /** Keeps what is at these paths of the shadow now, for the next step to be compared with. */
  void keep(Collection<RepoPath> paths) throws IOException {
    Path overlay = Files.createTempDirectory(temporary, "earlier");
    WorkTree now = new WorkTree(shadow);
    for (RepoPath path : paths) {
      overlays.put(path, overlay);
      BasicFileAttributes stat = now.stat(path);
      if (stat != null && !stat.isDirectory()) {
        Files.createDirectories(path.parent().in(overlay));
        Files.copy(
            now.locate(path),
            path.in(overlay),
            LinkOption.NOFOLLOW_LINKS,
            StandardCopyOption.COPY_ATTRIBUTES);
      }
    }
  }

  Path locate(RepoPath path) {
    return path.in(root(path));
  }

  FileState read(RepoPath path, ObjectFormat format) throws IOException {
    return new WorkTree(root(path)).read(path, format, Long.MAX_VALUE);
  }

  private Path root(RepoPath path) {
    return overlays.getOrDefault(path, real);
  }
}
