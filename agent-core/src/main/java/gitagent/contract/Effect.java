package gitagent.contract;

import gitagent.git.Commit;
import gitagent.git.Head;
import gitagent.git.IndexEntry;
import gitagent.git.ObjectId;
import gitagent.git.RepoPath;
import gitagent.git.Transition;
import gitagent.patch.FileChange;
import gitagent.worktree.FileState;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What a step did in its rehearsal, and so will do for real.
 *
 * @param refs the refs that change, by full name and without the stash
 * @param stashes the stashes, newest first
 * @param index the paths whose entries change
 * @param files each file or link that is written or removed, even if it ends as it began
 * @param directories the directories that are made or removed
 * @param conflicts the paths at which the step stops
 * @param made the commits that it makes, newest first and without those of a stash
 * @param left the commits that leave the branch that is checked out, newest first
 * @param committed how the commits that it makes change what HEAD holds
 */
public record Effect(
    Transition<Head> head,
    SortedMap<String, Transition<Optional<ObjectId>>> refs,
    Transition<List<ObjectId>> stashes,
    SortedMap<RepoPath, Transition<List<IndexEntry>>> index,
    SortedMap<RepoPath, Transition<FileState>> files,
    Set<RepoPath> directories,
    List<RepoPath> conflicts,
    List<Commit> made,
    List<Commit> left,
    List<FileChange> committed) {

  /** The paths that a snapshot must hold. A hook may rewrite whatever is staged for a commit. */
  public Set<RepoPath> touched() {
    Set<RepoPath> touched = new TreeSet<>(files.keySet());
    touched.addAll(directories);
    touched.addAll(made.isEmpty() ? Set.of() : index.keySet());
    return touched;
  }

  /** The same without the files that end as they began, since not every such write is noticed. */
  public Effect net() {
    SortedMap<RepoPath, Transition<FileState>> changed = new TreeMap<>(files);
    changed.values().removeIf(file -> !file.changes());
    return new Effect(
        head, refs, stashes, index, changed, directories, conflicts, made, left, committed);
  }

  /**
   * Whether it commits work that was waiting, which a merge or a replay does not. A rewrite that
   * takes in such work parks the file meanwhile, and leaves it as it was.
   */
  public boolean commitsWork() {
    return committed.stream()
        .map(file -> Optional.ofNullable(files.get(RepoPath.of(file.path()))))
        .anyMatch(file -> file.isEmpty() || (!left.isEmpty() && !file.get().changes()));
  }

  /** How the branches that exist both before and after it move. */
  public List<Transition<String>> branchMoves() {
    return refs.entrySet().stream()
        .filter(ref -> ref.getKey().startsWith("refs/heads/"))
        .map(Map.Entry::getValue)
        .filter(move -> move.from().isPresent() && move.to().isPresent())
        .map(move -> new Transition<>(move.from().get().hex(), move.to().get().hex()))
        .toList();
  }
}
