package gitagent.tools.absorb;

import gitagent.contract.Action;
import gitagent.git.Blob;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.TreeListing;
import gitagent.tools.part.ChosenParts;
import gitagent.tools.part.SetVersions;
import gitagent.worktree.EditedTree;
import gitagent.worktree.IndexWriter;
import gitagent.worktree.StoredFiles;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * The uncommitted work that is to go into older commits.
 *
 * @param changes from HEAD to what the work makes of each file
 * @param staging puts all of it in the index, and stores its blobs
 */
public record WaitingWork(Map<RepoPath, TreeListing.BlobChange> changes, Action staging) {
  /** The lines that a call chose. */
  public static WaitingWork ofParts(ChosenParts parts) {
    EditedTree edited = parts.committed();
    SetVersions staging = parts.staging();
    parts.blobs.store(parts.view());
    return of(parts.view(), edited, staging);
  }

  /** These files as they are staged. */
  public static WaitingWork ofIndex(Repo view, Set<RepoPath> paths) {
    Map<RepoPath, Blob> blobs = new HashMap<>();
    TreeListing.toIndex(view, "HEAD", paths)
        .forEach((path, change) -> blobs.put(path, change.after()));
    return of(view, new EditedTree("HEAD", blobs), Action.git());
  }

  /**
   * These files as they are in the work tree. The view must keep new objects apart from the
   * repository's.
   */
  public static WaitingWork ofFiles(Repo view, Set<RepoPath> paths) {
    return of(
        view,
        new EditedTree("HEAD", StoredFiles.of(view, paths)),
        new Action.RunGit(IndexWriter.update(paths, "--add", "--remove", "--replace")));
  }

  private static WaitingWork of(Repo view, EditedTree edited, Action staging) {
    return new WaitingWork(TreeListing.between(view, "HEAD", edited.store(view)), staging);
  }
}
