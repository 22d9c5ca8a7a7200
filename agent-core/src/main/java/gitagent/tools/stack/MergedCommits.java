package gitagent.tools.stack;

import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.ScratchObjects;
import gitagent.git.TreeListing;
import gitagent.git.TreeMerge;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds the commits whose changes the main branch has under other ids: copied one by one, or
 * squashed. Equal patches only suggest that. It counts once the files are the same too, or once
 * merging the commits again changes nothing.
 */
final class MergedCommits implements AutoCloseable {
  private static final String MOST_COMPARED = "-2000";

  /** In a longer line, a squash is looked for only where a branch ends. */
  private static final int MOST_PREFIXES = 100;

  private final ScratchObjects objects;
  private final Repo repo;
  private final String trunk;

  MergedCommits(Repo repo, String trunk) {
    objects = new ScratchObjects(repo);
    this.repo = objects.view();
    this.trunk = trunk;
  }

  /**
   * For each commit of a line that is merged, the commit of the main branch that has it.
   *
   * @param line oldest first, along first parents, from where it leaves the main branch
   * @param ends the commits at which branches end
   */
  Map<Commit, String> in(List<Commit> line, Set<String> ends) {
    Map<Commit, String> merged = new LinkedHashMap<>();
    if (line.isEmpty() || line.get(0).parents().isEmpty()) {
      return merged;
    }
    String base = line.get(0).parents().get(0);
    List<String> paths =
        TreeListing.changedBy(repo, line.stream().map(Commit::hash).toList()).stream()
            .map(change -> change.path().toString())
            .distinct()
            .toList();
    List<PatchPrint> theirs =
        PatchPrint.of(repo, log().with(MOST_COMPARED, "--full-history", trunk, "^" + base), paths);
    if (theirs.isEmpty()) {
      return merged;
    }
    Map<String, Commit> byHash =
        line.stream().collect(Collectors.toMap(Commit::hash, commit -> commit));
    for (PatchPrint single :
        PatchPrint.of(
            repo,
            log()
                .with("--no-walk=unsorted", "--stdin")
                .revisions(line.stream().map(Commit::hash).toList(), List.of()),
            paths)) {
      Commit commit = Objects.requireNonNull(byHash.get(single.commit()));
      List<PatchPrint> unused =
          theirs.stream().filter(other -> !merged.containsValue(other.commit())).toList();
      copyOf(single, commit.parents().get(0), unused).ifPresent(copy -> merged.put(commit, copy));
    }
    for (int done = 0; done < line.size(); done++) {
      if (!merged.containsKey(line.get(done))
          && !addSquashed(line.subList(done, line.size()), ends, theirs, paths, merged)) {
        break;
      }
    }
    merged.values().removeAll(reverted(Set.copyOf(merged.values()), theirs));
    return merged;
  }

  /**
   * The copies that the main branch has since taken back whole, by a commit that is not from the
   * line.
   */
  private Set<String> reverted(Set<String> copies, List<PatchPrint> newestFirst) {
    Set<String> reverted = new HashSet<>();
    Set<String> touchedSince = new HashSet<>();
    for (PatchPrint change : newestFirst) {
      String commit = change.commit();
      if (!copies.contains(commit)) {
        touchedSince.addAll(change.files().keySet());
      } else if (touchedSince.containsAll(change.files().keySet())
          && addsNothing(commit, trunk, commit + "^")) {
        reverted.add(commit);
      }
    }
    return reverted;
  }

  /**
   * Adds the longest start of a line that the main branch has as a whole, and says whether there is
   * one.
   */
  private boolean addSquashed(
      List<Commit> line,
      Set<String> ends,
      List<PatchPrint> theirs,
      List<String> paths,
      Map<Commit, String> merged) {
    String base = line.get(0).parents().get(0);
    List<String> hashes = line.stream().map(Commit::hash).toList();
    Set<String> touched =
        theirs.stream()
            .flatMap(change -> change.files().keySet().stream())
            .collect(Collectors.toSet());
    List<String> pairs =
        hashes.stream()
            .filter(hash -> line.size() <= MOST_PREFIXES || ends.contains(hash))
            .map(hash -> hash + " " + base)
            .toList();
    List<PatchPrint> prefixes =
        PatchPrint.of(
            repo,
            GitCommand.of("diff-tree", "--stdin", "--no-renames", "--format=commit %H")
                .revisions(pairs, List.of()),
            paths);
    Collections.reverse(prefixes);
    for (PatchPrint prefix : prefixes) {
      // A squash may hold more than the branch, such as a reviewer's suggestion, or the branch may
      // have merged the main one.
      boolean whole =
          ends.contains(prefix.commit()) && touched.containsAll(prefix.files().keySet());
      Optional<String> copy =
          copyOf(prefix, base, theirs)
              .or(() -> whole ? holderOfAll(prefix.commit(), theirs) : Optional.empty());
      if (copy.isPresent()) {
        line.subList(0, hashes.indexOf(prefix.commit()) + 1)
            .forEach(commit -> merged.putIfAbsent(commit, copy.get()));
        return true;
      }
    }
    return false;
  }

  private Optional<String> copyOf(PatchPrint own, String base, List<PatchPrint> theirs) {
    return theirs.stream()
        .filter(other -> other.lines().equals(own.lines()))
        .filter(
            other ->
                other.files().equals(own.files())
                    || addsNothing(base, other.commit(), own.commit()))
        .map(PatchPrint::commit)
        .findFirst();
  }

  /**
   * The newest commit of the main branch that touched the same files, if it has all that a tip
   * brings.
   */
  private Optional<String> holderOfAll(String tip, List<PatchPrint> theirs) {
    String base = repo.text(GitCommand.of("merge-base", trunk, tip)).strip();
    boolean changes = !TreeListing.between(repo, base, tip).isEmpty();
    return Optional.of(theirs.get(0).commit())
        .filter(other -> changes && addsNothing(base, other, tip));
  }

  private boolean addsNothing(String base, String ours, String theirs) {
    TreeMerge merge = TreeMerge.make(repo, base, ours, theirs);
    return merge.conflicts().isEmpty()
        && repo.verify(ours + "^{tree}").equals(Optional.of(merge.tree()));
  }

  private static GitCommand log() {
    return GitCommand.of("log", "--no-merges", "--no-renames", "--no-notes", "--format=commit %H");
  }

  @Override
  public void close() {
    objects.close();
  }
}
