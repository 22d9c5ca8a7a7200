package gitagent.journal.undo;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Blob;
import gitagent.git.ObjectId;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.TreeListing;
import gitagent.journal.log.JournalPaths;
import gitagent.journal.snapshot.ContentStore;
import gitagent.journal.snapshot.PartChange;
import gitagent.journal.snapshot.PartKind;
import gitagent.journal.snapshot.Snapshot;
import gitagent.worktree.FileRestore;
import gitagent.worktree.FileState;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Single files in snapshots: finds those that are gone, and copies any of them out. */
public final class SavedFiles {
  private static final int SEARCHED_BYTES = 1 << 20;

  /**
   * Something that a request removed, which its snapshot still holds.
   *
   * @param operation the id of the journal entry, under the name that it has in JSON
   */
  public record Find(String operation, Instant time, String tool, String kind, String name) {}

  private SavedFiles() {}

  /**
   * Uncommitted files, branches, tags and stashes that requests removed or overwrote, newest first.
   *
   * @param search lower-case text in the name or the content; empty for all
   */
  public static List<Find> search(Repo repo, String search, int limit) {
    ContentStore contents = new ContentStore(repo);
    List<Find> found = new ArrayList<>();
    Set<List<Object>> seen = new HashSet<>();
    try {
      UndoHistory history = new UndoHistory(new JournalPaths(repo.layout()));
      for (Snapshot snapshot : history.newestFirst()) {
        if (!snapshot.holdsWork() || !history.stands(snapshot)) {
          continue;
        }
        for (PartChange change : snapshot.body().changes()) {
          String kind = kind(change, contents);
          String name =
              change.is(PartKind.STASH)
                  ? change.from().replaceFirst("^\\S+ ", "")
                  : change.key().words();
          if (!kind.isEmpty()
              && seen.add(List.of(change.key(), change.from()))
              && (name.toLowerCase(Locale.ROOT).contains(search)
                  || holds(change, contents, search))) {
            found.add(
                new Find(
                    snapshot.id(), snapshot.origin().time(), snapshot.origin().tool(), kind, name));
          }
          if (found.size() == limit) {
            return found;
          }
        }
      }
    } catch (IOException e) {
      throw Failure.io("read the snapshots", e);
    }
    return found;
  }

  private static String kind(PartChange change, ContentStore contents) {
    if (change.is(PartKind.FILE)) {
      return contents.has(change.file().from()) ? "file" : "";
    }
    if (!change.to().isEmpty() || change.key().isIncidental()) {
      return "";
    }
    return change.is(PartKind.STASH) ? "stash" : change.is(PartKind.REF) ? "ref" : "";
  }

  private static boolean holds(PartChange change, ContentStore contents, String search)
      throws IOException {
    if (!change.is(PartKind.FILE)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(contents.path(change.file().from().id()))) {
      return new String(in.readNBytes(SEARCHED_BYTES), UTF_8)
          .toLowerCase(Locale.ROOT)
          .contains(search);
    }
  }

  /**
   * Copies a file, or the files below a directory, as they were before a change. It overwrites
   * nothing.
   *
   * @param path from the root; the copy is at the same path below the directory
   * @return the copies
   */
  public static List<Path> copy(Repo repo, String id, String path, Path directory, boolean dryRun) {
    try {
      List<Snapshot> named = UndoPlanner.settled(repo).named(id);
      Set<RepoPath> wanted = Set.of(RepoPath.of(path));
      Map<RepoPath, FileState> saved = new TreeMap<>();
      ObjectId commit = null;
      // Newest first, so that the state before the whole request wins.
      for (Snapshot snapshot : named) {
        Snapshot.Body body = snapshot.body();
        commit = body.head().commit();
        body.files()
            .forEach(
                (name, node) -> {
                  if (name.isWithin(wanted) && (node.isLeaf() || !saved.containsKey(name))) {
                    saved.put(name, node);
                  }
                });
      }
      Map<RepoPath, Blob> committed = committed(repo, commit, path);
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
        write(repo, directory, saved, committed);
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
