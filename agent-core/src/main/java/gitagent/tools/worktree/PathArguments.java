package gitagent.tools.worktree;

import gitagent.contract.Arg;
import gitagent.diff.PathSet;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.RepoPath;
import gitagent.tools.part.Selection;
import gitagent.tools.part.ShownRow;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The work that stage_files and unstage_files take. */
record PathArguments(
    @Arg(kind = Arg.Kind.PATH) @Nullable List<String> paths,
    @Nullable List<String> hunks,
    @Nullable String lines,
    @Arg(unlisted = true) @Nullable ShownRow row)
    implements Selection.Given {
  PathArguments {
    if (row == null && (paths == null || paths.isEmpty()) && (hunks == null || hunks.isEmpty())) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          "paths is missing or empty.",
          "Name files or directories, \".\" for all, or hunks.");
    }
  }

  /**
   * Those that have one of these files at or below them, since git rejects the others. Where text
   * cannot spell a path, a file was renamed, or the paths are many, the files themselves stand in.
   */
  List<RepoPath> holding(List<RepoPath> files) {
    List<String> named = selection().paths();
    PathSet given = new PathSet(named);
    if (files.isEmpty()
        || named.size() > GitCommand.MOST_PATHS
        || !given.isExact()
        || (row != null && row.from() != null)) {
      return files;
    }
    Set<String> idle = new HashSet<>(given.missing(RepoPath.names(files)));
    return named.stream().filter(path -> !idle.contains(path)).map(RepoPath::of).toList();
  }
}
