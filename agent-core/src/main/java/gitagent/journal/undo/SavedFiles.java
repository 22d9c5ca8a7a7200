package gitagent.journal.undo;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Blob;
import gitagent.git.ObjectId;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.TreeListing;
import gitagent.journal.checkpoint.SeenFiles;
import gitagent.journal.log.JournalPaths;
import gitagent.journal.snapshot.ContentStore;
import gitagent.journal.snapshot.KeptObjects;
import gitagent.journal.snapshot.PartChange;
import gitagent.journal.snapshot.PartKey;
import gitagent.journal.snapshot.PartKind;
import gitagent.journal.snapshot.Snapshot;
import gitagent.journal.snapshot.SnapshotBody;
import gitagent.journal.snapshot.WorktreeImage;
import gitagent.worktree.FileRestore;
import gitagent.worktree.FileState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Copies single files out of a snapshot. */
public final class SavedFiles {
  private SavedFiles() {}

  /**
   * Copies a file, or the files below a directory, as they were before a change. It overwrites
   * nothing.
   *
   * @param path from the root; the copy is at the same path below the directory
   * @return the copies
   */
  public static List<Path> copy(Repo repo, String id, String path, Path directory, boolean dryRun) {
    try {
      UndoHistory history = FreshHistory.of(repo, false);
      Set<RepoPath> wanted = Set.of(RepoPath.of(path));
      Map<RepoPath, FileState> saved = new TreeMap<>();
      ObjectId commit = null;
      // Newest first, so that the state before the whole request wins.
      for (Snapshot snapshot : history.named(id)) {
        SnapshotBody body = snapshot.body();
        commit = body.head().commit();
        Map<RepoPath, FileState> files = body.files();
        for (PartChange change : body.changes()) {
          // Of a change that removed a worktree, the files that are wanted are that worktree's.
          if (change.is(PartKind.WORKTREE) && !change.from().isEmpty()) {
            WorktreeImage image = WorktreeImage.read(change.from(), new ContentStore(repo));
            files = image.files(PartKind.FILE);
            commit = image.head().commit();
          }
        }
        if (snapshot.kind().isLink() && history.isHere(snapshot)) {
          files = new TreeMap<>(SeenFiles.states(new JournalPaths(repo.layout()).seen()));
          for (Map.Entry<PartKey, String> part :
              new PastState(repo, history, new PointInTime(snapshot, true)).values.entrySet()) {
            if (part.getKey().is(PartKind.FILE)) {
              files.put(part.getKey().path(), FileState.parse(part.getValue()));
            }
          }
        }
        files.forEach(
            (name, node) -> {
              if (name.isWithin(wanted) && (node.isLeaf() || !saved.containsKey(name))) {
                saved.put(name, node);
              }
            });
      }
      Repo view = KeptObjects.of(repo).view();
      Map<RepoPath, Blob> committed = committed(view, commit, path);
      committed.keySet().removeAll(saved.keySet());
      saved
          .values()
          .removeIf(node -> !node.is(FileState.Kind.FILE) && !node.is(FileState.Kind.LINK));
      List<Path> copies =
          free(
              directory,
              Stream.concat(saved.keySet().stream(), committed.keySet().stream())
                  .sorted()
                  .toList());
      if (copies.isEmpty()) {
        throw new Failure(
            ErrorCode.NOT_FOUND,
            "The snapshot of " + id + " does not hold " + path + ".",
            "It holds tracked files, and the untracked ones that the change could touch. find_lost_work lists saved files.");
      }
      if (!dryRun) {
        write(view, directory, saved, committed);
      }
      return copies;
    } catch (IOException e) {
      throw Failure.io("copy " + path + " to " + directory, e);
    }
  }

  /** What was not saved was unedited, so the commit of that time has it. */
  private static Map<RepoPath, Blob> committed(Repo repo, @Nullable ObjectId commit, String path) {
    Map<RepoPath, Blob> files = new TreeMap<>();
    if (commit != null && repo.resolve(commit.hex()).isPresent()) {
      files.putAll(TreeListing.below(repo, commit.hex(), path));
      files.values().removeIf(Blob::isSubmodule);
    }
    return files;
  }

  private static List<Path> free(Path directory, List<RepoPath> names) {
    List<Path> copies = names.stream().map(name -> name.in(directory)).toList();
    for (Path copy : copies) {
      if (Files.exists(copy, LinkOption.NOFOLLOW_LINKS)) {
        throw new Failure(
            ErrorCode.ALREADY_EXISTS,
            copy + " exists already, and is left as it is.",
            "Give another directory with --to.");
      }
    }
    return copies;
  }

  private static void write(
      Repo repo, Path directory, Map<RepoPath, FileState> saved, Map<RepoPath, Blob> committed)
      throws IOException {
    Map<Path, FileState> nodes = new LinkedHashMap<>();
    for (Map.Entry<RepoPath, FileState> file : saved.entrySet()) {
      Path copy = file.getKey().in(directory);
      Files.createDirectories(copy.getParent());
      nodes.put(copy, file.getValue());
    }
    FileRestore.write(repo, nodes, new JournalPaths(repo.layout())::content);
    FileRestore.checkOut(repo, committed, directory);
  }
}
