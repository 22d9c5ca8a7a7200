package gitagent.worktree;

import gitagent.git.Blob;
import gitagent.git.GitCommand;
import gitagent.git.ObjectFormat;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Scratch;
import gitagent.git.ScratchIndex;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A tree that may not be stored yet: another one, with some paths set or removed.
 *
 * @param base a commit or tree; null for the empty one
 */
public record EditedTree(@Nullable String base, Map<RepoPath, Blob> files) {
  public static EditedTree of(String base) {
    return new EditedTree(base, Map.of());
  }

  /**
   * Makes a copy of the index hold it. Unchanged entries keep their times, so git reads no file
   * again.
   */
  public void loadInto(ScratchIndex index, Repo repo) {
    repo.text(
        index.on(
            GitCommand.of("read-tree", "--reset", "-i", ObjectFormat.orEmptyTree(repo, base))));
    if (!files.isEmpty()) {
      repo.text(index.on(IndexWriter.plain(repo, files.keySet(), files, "--no-split-index")));
    }
  }

  /** Stores it, and gives its id. Its blobs must be stored already. */
  public String store(Repo repo) {
    try (ScratchIndex index = new ScratchIndex(repo, new Scratch(repo))) {
      loadInto(index, repo);
      return index.treeAfter(List.of());
    }
  }
}
