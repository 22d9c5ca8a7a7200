package gitagent.journal.snapshot;

import gitagent.git.ObjectFormat;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.WorktreeRefs;
import gitagent.worktree.FileState;
import gitagent.worktree.WorkTree;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Reads paths of a worktree's git directory. A ref that is no file there is read as the file that
 * git's first format would have, so a snapshot is the same whichever way refs are stored.
 */
final class StateFiles {
  private static final String REF_MODE = "rw-r--r--";

  private StateFiles() {}

  /**
   * What is there now.
   *
   * @param wantedRef chooses among the {@link WorktreeRefs}
   * @param save whether to keep the bytes
   */
  static Map<RepoPath, FileState> read(
      Repo repo,
      List<RepoPath> paths,
      Predicate<String> wantedRef,
      ContentStore contents,
      boolean save)
      throws IOException {
    Map<RepoPath, FileState> states = new LinkedHashMap<>();
    WorkTree gitDir = new WorkTree(repo.layout().gitDir());
    for (RepoPath path : paths) {
      FileState state =
          save
              ? contents.save(gitDir, path, Long.MAX_VALUE, null)
              : gitDir.read(path, contents.format());
      if (!state.is(FileState.Kind.ABSENT)) {
        states.put(path, state);
      }
    }
    for (Map.Entry<String, String> ref : WorktreeRefs.inStore(repo).entrySet()) {
      if (wantedRef.test(ref.getKey())) {
        if (save) {
          contents.save(text(ref.getValue()));
        }
        states.put(RepoPath.ofRaw(ref.getKey()), ofRef(ref.getValue(), contents.format()));
      }
    }
    return states;
  }

  /** The file that stands for a ref with this value. */
  private static FileState ofRef(String value, ObjectFormat format) {
    return new FileState(FileState.Kind.FILE, REF_MODE, format.blobOf(text(value)).hex());
  }

  private static String text(String value) {
    return RawRecords.text(value) + "\n";
  }
}
