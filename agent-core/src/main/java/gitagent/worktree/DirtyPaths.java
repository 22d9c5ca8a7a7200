package gitagent.worktree;

import gitagent.git.GitCommand;
import gitagent.git.ObjectFormat;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Status;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * The paths that hold uncommitted work, each by its true bytes.
 *
 * @param edited tracked paths that differ from HEAD, in the index or the work tree
 * @param intended paths that were added with {@code git add -N}, even if the file has since gone
 * @param untracked a wholly untracked directory is one entry
 */
public record DirtyPaths(Set<RepoPath> edited, Set<RepoPath> intended, Set<RepoPath> untracked) {
  private static final GitCommand RAW_STATUS =
      GitCommand.of("status", "--porcelain", "-z", "--no-renames", "--untracked-files=normal");

  public static DirtyPaths of(Repo repo) {
    DirtyPaths dirty = new DirtyPaths(new HashSet<>(), new HashSet<>(), new HashSet<>());
    boolean anyGone = false;
    for (String line : statusLines(repo)) {
      RepoPath path = RepoPath.ofRaw(line.substring(3));
      (line.charAt(0) == '?' ? dirty.untracked : dirty.edited).add(path);
      if (line.charAt(1) == 'A' && line.charAt(0) != 'A' && line.charAt(0) != 'U') {
        dirty.intended.add(path);
      }
      anyGone |= line.charAt(1) == 'D';
    }
    if (anyGone) {
      dirty.intended.addAll(intendedInIndex(repo));
    }
    return dirty;
  }

  /** The status that the repository has read already will do, unless a name in it is not UTF-8. */
  private static List<String> statusLines(Repo repo) {
    Status status = repo.status();
    List<String> lines = new ArrayList<>();
    status.changes().forEach(c -> lines.add("" + c.index() + c.worktree() + " " + c.path()));
    status.conflicts().forEach(path -> lines.add("UU " + path));
    status.untracked().forEach(path -> lines.add("?? " + path));
    return lines.stream().anyMatch(line -> line.indexOf('\uFFFD') >= 0)
        ? RawRecords.of(repo, RAW_STATUS)
        : lines.stream().map(RawRecords::raw).toList();
  }

  /** Status shows an intent-to-add entry whose file is gone like any other deleted file. */
  private static Set<RepoPath> intendedInIndex(Repo repo) {
    String base =
        Objects.requireNonNullElse(repo.status().head(), ObjectFormat.of(repo).emptyTree().hex());
    GitCommand added =
        GitCommand.of("diff-index", "--cached", "-z", "--name-only", "--diff-filter=A");
    Set<RepoPath> intended =
        new HashSet<>(RawRecords.paths(repo, added.with("--ita-visible-in-index", base, "--")));
    if (!intended.isEmpty()) {
      RawRecords.paths(repo, added.with("--ita-invisible-in-index", base, "--"))
          .forEach(intended::remove);
    }
    return intended;
  }
}
