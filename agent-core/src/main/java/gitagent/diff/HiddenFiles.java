package gitagent.diff;

import gitagent.git.Repo;
import gitagent.git.RepoPath;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The untracked files that status.showUntrackedFiles=no hides. It is how people keep a home folder
 * in git, so such a file is taken only if it is named, or an untracked folder that holds it is.
 *
 * @param entries the status's untracked entries; none without the setting
 * @param named the given paths that are untracked themselves
 */
public record HiddenFiles(Set<RepoPath> entries, Set<RepoPath> named) {
  public static final String WARNING =
      "Untracked files are left out, since status.showUntrackedFiles is no. Name one to include it.";

  public static HiddenFiles of(Repo repo, Collection<String> paths) {
    Set<RepoPath> entries =
        repo.hidesUntracked() ? Set.copyOf(repo.status().untracked()) : Set.of();
    return new HiddenFiles(
        entries,
        paths.stream()
            .map(RepoPath::of)
            .filter(path -> path.isWithin(entries))
            .collect(Collectors.toSet()));
  }

  public boolean hides(RepoPath path) {
    return path.isWithin(entries) && !path.isWithin(named);
  }

  /** Whether git, given these paths as they are, would take a hidden file. */
  public boolean anyBelow(PathSet paths) {
    return entries.stream().anyMatch(entry -> paths.covers(entry) && !named.contains(entry));
  }

  /** The paths to look below for untracked files that are not hidden. */
  public List<String> narrow(List<String> paths) {
    return entries.isEmpty() ? paths : RepoPath.names(named);
  }
}
