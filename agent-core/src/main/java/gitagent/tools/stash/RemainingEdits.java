package gitagent.tools.stash;

import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.IndexEntry;
import gitagent.git.IndexListing;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Stash;
import gitagent.git.TreeMerge;
import gitagent.worktree.EditedTree;
import gitagent.worktree.IndexWriter;
import gitagent.worktree.StoredFiles;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * The edits that a stash of some lines left in its files. Git applies a stash only to files that
 * match the index, so they are staged for that moment.
 *
 * @param entries what the index had at those paths
 */
record RemainingEdits(Map<RepoPath, List<IndexEntry>> entries) {
  /**
   * Stages them, unless the stash would conflict with them. Git then refuses it and touches
   * nothing.
   */
  static RemainingEdits stage(GitWriter git, Stash stash, Set<RepoPath> stashed) {
    Repo repo = git.repo();
    Set<RepoPath> edited = new TreeSet<>(repo.status().changed(change -> change.worktree() == 'M'));
    edited.retainAll(stashed);
    if (edited.isEmpty()) {
      return new RemainingEdits(Map.of());
    }
    String ours =
        new EditedTree(git.run(GitCommand.of("write-tree")).strip(), StoredFiles.of(repo, edited))
            .store(repo);
    if (!TreeMerge.make(repo, stash.hash() + "^1", ours, stash.hash()).conflicts().isEmpty()) {
      return new RemainingEdits(Map.of());
    }
    Map<RepoPath, List<IndexEntry>> entries = new HashMap<>();
    IndexListing.at(repo, IndexListing.COMMAND, edited)
        .forEach((path, entry) -> entries.put(path, List.of(entry)));
    IndexWriter.update(edited).forEach(git::run);
    return new RemainingEdits(entries);
  }

  void unstage(GitWriter git) {
    IndexWriter.set(git, entries);
  }
}
