package gitagent.journal.snapshot;

import gitagent.git.Head;
import gitagent.git.IndexListing;
import gitagent.git.ObjectFormat;
import gitagent.git.Repo;
import gitagent.worktree.DirtyPaths;
import gitagent.worktree.WorkTree;
import java.io.IOException;
import java.util.Map;
import java.util.Set;

/**
 * The value that each part has now. Files and index entries are read only where they are asked for.
 */
public final class PresentValues {
  private final ObjectFormat format;
  private final WorkTree workTree;
  private final Map<PartKey, String> values;

  /**
   * Reads git's state.
   *
   * @param wanted holds every index entry, worktree and submodule that will be asked for
   */
  public PresentValues(Repo repo, Set<PartKey> wanted) throws IOException {
    format = ObjectFormat.of(repo);
    workTree = new WorkTree(repo.root());
    values = GitState.read(repo, new ContentStore(repo), false);
    for (PartKey key : wanted) {
      if (key.isCheckout()) {
        values.put(key, CheckoutAction.value(repo, key, new ContentStore(repo), false));
      }
    }
    if (wanted.stream().anyMatch(key -> key.is(PartKind.INDEX))) {
      IndexListing.scan(
          repo,
          DirtyPaths.of(repo).intended(),
          row -> {
            PartKey key = PartKey.of(PartKind.INDEX, row.path());
            if (wanted.contains(key)) {
              values.put(key, row.lines());
            }
          });
    }
  }

  public String of(PartKey key) throws IOException {
    return key.is(PartKind.FILE)
        ? workTree.read(key.path(), format).stored()
        : values.getOrDefault(key, "");
  }

  public Head head() {
    return GitState.head(values);
  }
}
