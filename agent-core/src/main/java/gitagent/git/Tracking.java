package gitagent.git;

import gitagent.host.FileNames;
import java.nio.file.Path;
import java.util.List;

/** Whether a file is in a repository's commits, or could get there through {@code git add -A}. */
public enum Tracking {
  TRACKED,
  UNTRACKED,
  /** Ignored, or outside the work tree. */
  IGNORED;

  /** The file need not exist. Its path must lead through no symbolic link. */
  public static Tracking of(Repo repo, Path file) {
    if (!file.startsWith(repo.root())) {
      return IGNORED;
    }
    String path = FileNames.between(repo.root(), file);
    if (!repo.records(GitCommand.of("ls-files", "-z").paths(List.of(path))).isEmpty()) {
      return TRACKED;
    }
    return repo.attempt(GitCommand.of("check-ignore", "-q", "--", "./" + path)).ok()
        ? IGNORED
        : UNTRACKED;
  }
}
