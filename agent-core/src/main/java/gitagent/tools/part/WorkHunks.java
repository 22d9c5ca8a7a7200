package gitagent.tools.part;

import gitagent.diff.ChosenWork;
import gitagent.diff.PathSet;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.patch.Hunk;
import gitagent.patch.HunkReader;
import gitagent.patch.NamedHunk;
import gitagent.patch.Patch;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The hunks of the uncommitted work, as get_working_diff names them. */
public record WorkHunks(List<NamedHunk> staged, List<NamedHunk> unstaged) {
  /**
   * Which work a tool can take. Untracked files count as unstaged. Where a staged line was edited
   * again, a tool may have to take both edits, or both forms of the line would be left.
   */
  public enum Side {
    STAGED,
    UNSTAGED,
    /**
     * Either, to be put on top of HEAD: an unstaged edit needs the staged one that it builds on.
     */
    EITHER_TO_KEEP,
    /**
     * Either, to be taken out of the file: a staged edit needs the unstaged one that builds on it.
     */
    EITHER_TO_REMOVE,
    /** Either, for both of those. */
    EITHER
  }

  /** More would not fit the memory. */
  private static final int MOST = 20_000;

  private static final int MOST_PATHSPECS = 100;

  static WorkHunks of(Repo repo, List<String> paths) {
    ChosenWork work = ChosenWork.of(repo, paths);
    List<NamedHunk> unstaged = new ArrayList<>(bounded(unstaged(repo, paths, MOST + 1)));
    work.untracked().stream()
        .limit(MOST)
        .forEach(path -> HunkReader.ofUntracked(repo, path).ifPresent(unstaged::add));
    return new WorkHunks(bounded(staged(repo, paths, MOST + 1)), unstaged);
  }

  /** Those of a row's file. A staged row's are read as it shows them, as a rename or not. */
  static WorkHunks of(Repo repo, ShownRow row) {
    WorkHunks all = of(repo, List.of(row.path()));
    return row.isStaged()
        ? new WorkHunks(
            bounded(
                Patch.of(GitCommand.of("diff", "--cached"), row.path()::equals)
                    .hunks(repo, row.change().names(), MOST + 1)),
            all.unstaged)
        : all;
  }

  /**
   * Git sees a rename only if it is shown the old name too, and would otherwise take every line for
   * new.
   */
  static List<NamedHunk> staged(Repo repo, List<String> paths, int most) {
    PathSet wanted = new PathSet(paths);
    Set<String> conflicts = Set.copyOf(RepoPath.names(repo.status().conflicts()));
    List<String> shown = new ArrayList<>(paths);
    shown.addAll(RepoPath.names(repo.status().changed(change -> change.index() == 'D')));
    return Patch.of(
            GitCommand.of("diff", "--cached"),
            path -> wanted.covers(path) && !conflicts.contains(path))
        .hunks(repo, paths.isEmpty() || shown.size() > MOST_PATHSPECS ? List.of() : shown, most);
  }

  static List<NamedHunk> unstaged(Repo repo, List<String> paths, int most) {
    Set<String> conflicts = Set.copyOf(RepoPath.names(repo.status().conflicts()));
    return Patch.of(GitCommand.of("diff"), path -> !conflicts.contains(path))
        .hunks(repo, paths, most);
  }

  private static List<NamedHunk> bounded(List<NamedHunk> hunks) {
    if (hunks.size() > MOST) {
      throw new Failure(
          ErrorCode.TOO_LARGE,
          "There are more than " + MOST + " hunks to choose from.",
          "Name the file in paths.");
    }
    return hunks;
  }

  List<NamedHunk> on(Side side) {
    return switch (side) {
      case STAGED -> staged;
      case UNSTAGED -> unstaged;
      case EITHER, EITHER_TO_KEEP, EITHER_TO_REMOVE ->
          Stream.concat(unstaged.stream(), staged.stream()).toList();
    };
  }

  /** The stretches of one file that some hunks change. */
  static List<Hunk> runsOf(String path, List<NamedHunk> hunks) {
    return hunks.stream()
        .filter(hunk -> hunk.file().path().equals(path))
        .flatMap(hunk -> hunk.runs().stream())
        .toList();
  }
}
