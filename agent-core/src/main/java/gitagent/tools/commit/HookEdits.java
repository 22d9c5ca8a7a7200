package gitagent.tools.commit;

import gitagent.contract.Action;
import gitagent.git.Blob;
import gitagent.git.GitHooks;
import gitagent.git.GitWriter;
import gitagent.git.IndexEntry;
import gitagent.git.IndexListing;
import gitagent.git.ObjectId;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.TreeListing;
import gitagent.worktree.ConvertedIds;
import gitagent.worktree.EditedTree;
import gitagent.worktree.IndexWriter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a hook such as a formatter changed in a commit that was made from a copy of the index. Git
 * leaves the real index with the text from before the hook, as a staged change that undoes it.
 */
public final class HookEdits {
  private HookEdits() {}

  /** How HEAD differs from the tree that was to be committed. */
  static Map<RepoPath, TreeListing.BlobChange> since(EditedTree meant, Repo repo) {
    return GitHooks.areSetUp(repo)
        ? TreeListing.between(repo, meant.store(repo), "HEAD")
        : Map.of();
  }

  /** The next tree of a series with those changes, so that its commit does not take them back. */
  static EditedTree keptIn(
      EditedTree next, Map<RepoPath, TreeListing.BlobChange> changed, Repo repo) {
    if (changed.isEmpty()) {
      return next;
    }
    String tree = next.store(repo);
    Map<RepoPath, Blob> files = new HashMap<>();
    TreeListing.between(repo, tree, "HEAD")
        .forEach(
            (path, change) -> {
              TreeListing.BlobChange edit = changed.get(path);
              if (edit != null && edit.before().equals(change.before())) {
                files.put(path, edit.after());
              }
            });
    return new EditedTree(tree, files);
  }

  /** Stages those changes, except where other work is staged in the same file. */
  static void stage(Map<RepoPath, TreeListing.BlobChange> changed, GitWriter git) {
    if (changed.isEmpty()) {
      return;
    }
    Map<RepoPath, IndexEntry> staged =
        IndexListing.at(git.repo(), IndexListing.COMMAND, changed.keySet());
    Map<RepoPath, List<IndexEntry>> entries = new HashMap<>();
    changed.forEach(
        (path, change) -> {
          if (IndexEntry.plain(IndexEntry.blobOf(staged.get(path)))
              .equals(IndexEntry.plain(change.before()))) {
            entries.put(path, IndexEntry.plain(change.after()));
          }
        });
    IndexWriter.set(git, entries);
  }

  /** A commit of named files, after which the index has what the hooks made of them. */
  public record Staged(Action action) implements Action.Around {
    @Override
    public String apply(GitWriter git) {
      return around(git, () -> action.apply(git));
    }
  }

  static String around(GitWriter git, Supplier<String> commitOfNamedFiles) {
    Repo before = git.repo();
    if (!GitHooks.areSetUp(before)) {
      return commitOfNamedFiles.get();
    }
    String head = before.resolve("HEAD").orElse(null);
    Map<RepoPath, IndexEntry> partlyStaged =
        IndexListing.at(before, IndexListing.COMMAND, partlyStaged(before));
    String output = commitOfNamedFiles.get();
    stageCommitted(head, partlyStaged, git.uninterruptible());
    return output;
  }

  /** Only a file that is on disk as it was committed is staged. */
  private static void stageCommitted(
      @Nullable String oldHead, Map<RepoPath, IndexEntry> partlyStaged, GitWriter git) {
    Repo repo = git.repo();
    Set<RepoPath> suspects = partlyStaged(repo);
    // A staged version that git left alone is the person's, even if a hook committed that file.
    IndexListing.at(repo, IndexListing.COMMAND, partlyStaged.keySet())
        .forEach(
            (path, entry) -> {
              if (entry.equals(partlyStaged.get(path))) {
                suspects.remove(path);
              }
            });
    suspects.retainAll(TreeListing.between(repo, oldHead, "HEAD").keySet());
    Map<RepoPath, ObjectId> onDisk = ConvertedIds.of(repo, suspects);
    Map<RepoPath, List<IndexEntry>> entries = new HashMap<>();
    TreeListing.toIndex(repo, "HEAD", suspects)
        .forEach(
            (path, change) -> {
              if (change.from().equals(onDisk.get(path))) {
                entries.put(path, IndexEntry.plain(change.before()));
              }
            });
    IndexWriter.set(git, entries);
  }

  private static Set<RepoPath> partlyStaged(Repo repo) {
    return new HashSet<>(
        repo.status().changed(change -> change.index() != '.' && change.worktree() != '.'));
  }
}
