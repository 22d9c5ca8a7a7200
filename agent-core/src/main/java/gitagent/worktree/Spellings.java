package gitagent.worktree;

import gitagent.git.RepoPath;
import gitagent.host.Disk;
import gitagent.host.FileNames;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * On a disk that folds case, "readme" and "README" are one file. Both names then read alike before
 * and after a change from one to the other, so putting the bytes back does not put the name back.
 */
public final class Spellings {
  private Spellings() {}

  /**
   * Respells the files and directories that stay and that had another spelling among those that go.
   * It moves nothing but a file onto itself.
   */
  public static void restore(Path root, Collection<RepoPath> going, Collection<RepoPath> staying)
      throws IOException {
    if (going.isEmpty() || !Disk.foldsCase(root.resolve(".git"))) {
      return;
    }
    Set<RepoPath> gone = withParents(going);
    Set<String> folded = folded(gone);
    for (RepoPath path : new TreeSet<>(withParents(staying))) {
      if (!gone.contains(path) && folded.contains(FileNames.folded(path.toString()))) {
        Disk.respell(path.in(root));
      }
    }
  }

  /** The names by which such a disk knows these paths. */
  public static Set<String> folded(Collection<RepoPath> paths) {
    return paths.stream()
        .map(path -> FileNames.folded(path.toString()))
        .collect(Collectors.toSet());
  }

  private static Set<RepoPath> withParents(Collection<RepoPath> paths) {
    Set<RepoPath> all = new HashSet<>(paths);
    paths.forEach(path -> all.addAll(path.parents()));
    return all;
  }
}
