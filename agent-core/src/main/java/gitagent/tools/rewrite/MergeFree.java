package gitagent.tools.rewrite;

import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.TreeListing;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Tells whether replaying a plan's commits would merge nothing, because their new base differs only
 * in other files.
 */
final class MergeFree {
  /** Some changed paths, the folders above them, and those of the folders that lose a file. */
  private record Gap(Set<RepoPath> paths, Set<RepoPath> folders, Set<RepoPath> emptying) {
    static Gap of(Collection<TreeListing.BlobChange> changes) {
      Gap gap = new Gap(new HashSet<>(), new HashSet<>(), new HashSet<>());
      for (TreeListing.BlobChange change : changes) {
        gap.paths.add(change.path());
        gap.folders.addAll(change.path().parents());
        gap.emptying.addAll(change.after().exists() ? List.of() : change.path().parents());
      }
      return gap;
    }

    /**
     * Git takes a folder that loses files for renamed, and then moves the other side's files too.
     */
    boolean meets(Gap other) {
      return !Collections.disjoint(paths, other.paths)
          || !Collections.disjoint(paths, other.folders)
          || !Collections.disjoint(emptying, other.folders);
    }
  }

  private MergeFree() {}

  static boolean isSo(
      RewritePlan plan, Map<String, List<TreeListing.BlobChange>> changes, Repo repo) {
    Map<String, Gap> gaps = new HashMap<>();
    Map<String, String> sources = new HashMap<>();
    for (RewritePlan.NewCommit commit : plan.commits) {
      String parent = commit.parent();
      List<String> old = commit.source().parents();
      if (commit.tree() != null || parent == null || old.size() != 1 || old.contains(parent)) {
        return false;
      }
      Gap gap =
          !RewritePlan.isNew(parent)
              ? Gap.of(TreeListing.between(repo, old.get(0), parent).values())
              : old.get(0).equals(sources.get(parent)) ? gaps.get(parent) : null;
      Gap own = Gap.of(changes.getOrDefault(commit.source().hash(), List.of()));
      if (gap == null || gap.meets(own) || own.meets(gap)) {
        return false;
      }
      gaps.put(commit.label(), gap);
      sources.put(commit.label(), commit.source().hash());
    }
    return true;
  }
}
