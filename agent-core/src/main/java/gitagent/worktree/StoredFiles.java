package gitagent.worktree;

import gitagent.git.Blob;
import gitagent.git.IndexListing;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.ScratchIndex;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Stores work-tree files as git would stage them, and stages nothing. */
public final class StoredFiles {
  private StoredFiles() {}

  /**
   * The blob of each path, absent where there is no file. The line endings that git gives depend on
   * the index.
   */
  public static Map<RepoPath, Blob> of(Repo repo, Set<RepoPath> paths) {
    Map<RepoPath, Blob> blobs = new TreeMap<>();
    if (!paths.isEmpty()) {
      try (ScratchIndex copy = ScratchIndex.copyOf(repo)) {
        IndexWriter.update(paths, "--no-split-index", "--add", "--remove", "--replace")
            .forEach(add -> repo.text(copy.on(add)));
        paths.forEach(path -> blobs.put(path, Blob.absent(repo)));
        IndexListing.at(repo, copy.on(IndexListing.COMMAND), paths)
            .forEach((path, entry) -> blobs.put(path, entry.blob()));
      }
    }
    return blobs;
  }
}
