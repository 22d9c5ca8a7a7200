package gitagent.diff;

import gitagent.git.GitCommand;
import gitagent.git.RepoPath;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Files and directories from the root, with a quick test of what lies at or below them. */
public final class PathSet {

  private final Set<String> paths;

  /** No paths at all stand for everything, as they do for git. */
  public PathSet(Collection<String> paths) {
    this.paths = new LinkedHashSet<>(paths);
  }

  public boolean isEverything() {
    return paths.isEmpty() || paths.contains(".");
  }

  /** False if a name stands for one that is not UTF-8, which git would not know by that text. */
  public boolean isExact() {
    return paths.stream().noneMatch(path -> path.contains("\uFFFD"));
  }

  public boolean covers(RepoPath path) {
    return covers(path.toString());
  }

  public boolean covers(String path) {
    for (int end = path.length(); end > 0; end = path.lastIndexOf('/', end - 1)) {
      if (paths.contains(path.substring(0, end))) {
        return true;
      }
    }
    return isEverything();
  }

  /**
   * Limits a read to these paths if they are few, so filter its answer with {@link #covers}. Git
   * tries every pathspec on every file, which is slower for many than reading all.
   */
  public GitCommand narrow(GitCommand command) {
    return command.paths(paths.size() > GitCommand.MOST_PATHS || !isExact() ? List.of() : paths);
  }

  /** The given paths that have none of these files at or below them. */
  public List<String> missing(Collection<String> files) {
    Set<String> left = new LinkedHashSet<>(paths);
    left.remove(".");
    for (String file : files) {
      for (int end = file.length(); end > 0; end = file.lastIndexOf('/', end - 1)) {
        left.remove(file.substring(0, end));
      }
    }
    return List.copyOf(left);
  }
}
