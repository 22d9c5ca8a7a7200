package gitagent.tools.part;

import gitagent.diff.ChosenWork;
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
  /** Which work a tool can take. Untracked files count as unstaged. */
  public enum Side {
    STAGED,
    UNSTAGED,
    BOTH
  }

  /** More would not fit the memory. */
  private static final int MOST = 20_000;

  static WorkHunks of(Repo repo, List<String> paths) {
    ChosenWork work = ChosenWork.of(repo, paths);
    Set<String> conflicts = Set.copyOf(RepoPath.names(work.conflicts()));
    List<NamedHunk> unstaged = new ArrayList<>(of(repo, GitCommand.of("diff"), paths, conflicts));
    work.untracked().stream()
        .limit(MOST)
        .forEach(path -> HunkReader.ofUntracked(repo, path).ifPresent(unstaged::add));
    return new WorkHunks(of(repo, GitCommand.of("diff", "--cached"), paths, conflicts), unstaged);
  }

  private static List<NamedHunk> of(
      Repo repo, GitCommand diff, List<String> paths, Set<String> conflicts) {
    List<NamedHunk> hunks =
        Patch.of(diff, path -> !conflicts.contains(path)).hunks(repo, paths, MOST + 1);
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
      case BOTH -> Stream.concat(unstaged.stream(), staged.stream()).toList();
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
