package gitagent.rehearsal;

import gitagent.git.GitCommand;
import gitagent.git.IndexEntry;
import gitagent.git.ObjectId;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.worktree.DirtyPaths;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The work in a shadow that no commit holds, noted just before a step, since the step may destroy
 * the evidence.
 *
 * @param entries the index entries of the files that the shadow holds, and of the edited paths
 * @param stored the id that git would give each such file, which filters and line endings make
 *     differ from its bytes
 * @param merged the tree that git wrote when it stopped at conflicts, markers and all
 */
record UncommittedWork(
    DirtyPaths dirty,
    Map<RepoPath, List<IndexEntry>> entries,
    Map<RepoPath, ObjectId> stored,
    @Nullable ObjectId merged) {

  /** For a step that moves only refs. */
  static final UncommittedWork NONE =
      new UncommittedWork(new DirtyPaths(Set.of(), Set.of(), Set.of()), Map.of(), Map.of(), null);

  /**
   * Takes the notes.
   *
   * @param current the shadow or, until that has changed, the real repository
   */
  static UncommittedWork of(
      Repo current, Repo shadow, ShadowState now, Map<RepoPath, List<IndexEntry>> entries) {
    DirtyPaths dirty = DirtyPaths.of(current);
    boolean stopped = now.operation().isPresent() || !current.status().conflicts().isEmpty();
    UncommittedWork work =
        new UncommittedWork(
            dirty,
            entries,
            new HashMap<>(),
            stopped ? current.verify("AUTO_MERGE^{tree}").map(ObjectId::of).orElse(null) : null);
    List<RepoPath> files =
        now.files().keySet().stream()
            .filter(work::isUncommitted)
            .filter(path -> Files.isRegularFile(path.in(shadow.root()), LinkOption.NOFOLLOW_LINKS))
            .toList();
    if (!files.isEmpty()) {
      GitCommand hash =
          GitCommand.of("hash-object", "--stdin-paths")
              .input(RawRecords.feed(files.stream().map(RepoPath::quoted).toList(), '\n'));
      // After a filter that fails, the rest are known by their raw bytes alone.
      Iterator<RepoPath> names = files.iterator();
      shadow
          .attempt(hash)
          .out()
          .lines()
          .forEach(id -> work.stored.put(names.next(), ObjectId.of(id)));
    }
    return work;
  }

  /**
   * Whether a file may differ from what is committed. Status says nothing of one that has a flag.
   */
  boolean isUncommitted(RepoPath path) {
    List<IndexEntry> stages = at(path);
    return dirty.edited().contains(path)
        || stages.isEmpty()
        || stages.get(0).tag() != IndexEntry.PLAIN;
  }

  List<IndexEntry> at(RepoPath path) {
    return entries.getOrDefault(path, List.of());
  }
}
