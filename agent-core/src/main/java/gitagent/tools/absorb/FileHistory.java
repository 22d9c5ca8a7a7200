package gitagent.tools.absorb;

import gitagent.git.Blob;
import gitagent.git.RepoPath;
import gitagent.git.TreeListing;
import gitagent.patch.Weave;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One edited file through the commits of a line. Version 0 is the file before the first of them,
 * version n the file after the nth, and the edits lead from the last to the uncommitted work.
 *
 * @param paths its name in each version
 * @param blobs its content in each version
 * @param weave null for a file that has no lines, or that the work adds, removes or changes in kind
 */
record FileHistory(
    TreeListing.BlobChange change,
    List<RepoPath> paths,
    List<Blob> blobs,
    @Nullable Weave weave,
    List<Weave.Edit> edits) {
  /**
   * The last version that differs from the one before it; 0 if no commit of the line touches the
   * file.
   */
  int lastChange() {
    int version = blobs.size() - 1;
    while (version > 0
        && blobs.get(version).equals(blobs.get(version - 1))
        && paths.get(version).equals(paths.get(version - 1))) {
      version--;
    }
    return version;
  }

  /** The first version from which on the file is there. */
  int firstPresent() {
    int version = blobs.size();
    while (version > 0 && blobs.get(version - 1).exists()) {
      version--;
    }
    return version;
  }

  /** The edits, by the stretch of lines that they are in. */
  Collection<List<Weave.Edit>> stretches() {
    return edits.stream()
        .collect(Collectors.groupingBy(Weave.Edit::run, LinkedHashMap::new, Collectors.toList()))
        .values();
  }
}
