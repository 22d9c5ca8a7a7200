package gitagent.tools.worktree;

import gitagent.contract.Arg;
import gitagent.diff.PathSet;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.RepoPath;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The paths that stage_files and unstage_files take. */
record PathArguments(@Arg(kind = Arg.Kind.PATH) List<String> paths) {
  PathArguments {
    if (paths.isEmpty()) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          "paths is empty.",
          "Name files or directories, or \".\" for all.");
    }
  }

  /**
   * Those that have one of these files at or below them, since git rejects the others. Where text
   * cannot spell a path, the files themselves stand in.
   */
  List<RepoPath> holding(List<RepoPath> files) {
    PathSet given = new PathSet(paths);
    if (files.isEmpty() || !given.isExact()) {
      return files;
    }
    Set<String> idle = new HashSet<>(given.missing(RepoPath.names(files)));
    return paths.stream().filter(path -> !idle.contains(path)).map(RepoPath::of).toList();
  }
}
