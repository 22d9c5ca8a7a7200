package gitagent.parking;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Blob;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.IndexEntry;
import gitagent.git.IndexListing;
import gitagent.git.ObjectFormat;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.TreeListing;
import gitagent.text.Words;
import gitagent.worktree.FileCopy;
import gitagent.worktree.FileState;
import gitagent.worktree.IndexWriter;
import gitagent.worktree.WorkTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Brings parked work back. It can be run again after being cut off at any point. */
final class ParkedWorkRestore {
  private final Parked parked;
  private final GitWriter git;
  private final Repo repo;

  ParkedWorkRestore(Parked parked, GitWriter git) {
    this.parked = parked;
    this.git = git;
    repo = git.repo();
  }

  void run() throws IOException {
    Path pack = parked.directory().resolve(Parked.PACK);
    git.run(GitCommand.of("unpack-objects", "-q").input(in -> Files.copy(pack, in)));
    Set<RepoPath> paths = ParkedFile.paths(parked.files());
    Map<RepoPath, Blob> head = TreeListing.blobs(repo, repo.status().head(), paths);
    WorkTree workTree = new WorkTree(repo.root());
    refuseNewerEdits(workTree, paths, head);
    List<ParkedFile> plain = new ArrayList<>();
    List<ParkedFile> contested = new ArrayList<>();
    for (ParkedFile file : parked.files()) {
      boolean untouched =
          Objects.equals(file.head(), head.get(file.path()))
              && (file.copy() == null || paths.containsAll(workTree.inTheWayOf(file.path())));
      (untouched ? plain : contested).add(file);
    }
    Optional<Failure> conflict =
        contested.isEmpty() ? Optional.empty() : new ParkedEditsMerge(parked, contested, git).run();
    restore(plain);
    removeEmptyDirectories();
    Parked.erase(parked.directory());
    if (conflict.isPresent()) {
      throw conflict.get();
    }
  }

  /** Fails if a parked path holds anything that is neither HEAD's nor the parked work itself. */
  private void refuseNewerEdits(WorkTree workTree, Set<RepoPath> paths, Map<RepoPath, Blob> head)
      throws IOException {
    Set<RepoPath> staged = Set.copyOf(repo.status().staged());
    Set<RepoPath> unstaged = Set.copyOf(repo.status().unstaged());
    Map<RepoPath, IndexEntry> index =
        staged.isEmpty() ? Map.of() : IndexListing.at(repo, IndexListing.COMMAND, paths);
    List<RepoPath> newer = new ArrayList<>();
    for (ParkedFile file : parked.files()) {
      RepoPath path = file.path();
      Blob committed = head.get(path);
      boolean restaged =
          staged.contains(path)
              && !Objects.equals(IndexEntry.blobOf(index.get(path)), file.index());
      boolean suspect = unstaged.contains(path) || staged.contains(path) || committed == null;
      if (restaged || (suspect && holdsOtherBytes(workTree, file, committed))) {
        newer.add(path);
      }
    }
    if (!newer.isEmpty()) {
      throw new Failure(
          ErrorCode.DIRTY_WORKTREE,
          "The parked work stays parked, since it would overwrite newer edits to "
              + Words.list(newer, 10)
              + ".",
          "Commit or stash those, then continue_operation brings it back.");
    }
  }

  /**
   * Compares raw bytes, since attributes can make git call a file modified straight after checking
   * it out.
   */
  private boolean holdsOtherBytes(WorkTree workTree, ParkedFile file, @Nullable Blob committed)
      throws IOException {
    if (!workTree.hasFile(file.path())) {
      return false;
    }
    ObjectFormat format = ObjectFormat.of(repo);
    FileState now = workTree.read(file.path(), format);
    Optional<FileCopy> copy = file.saved(parked.directory());
    FileState saved = copy.isPresent() ? copy.get().state(format) : FileState.ABSENT;
    boolean asParked = now.is(saved.kind()) && now.content().equals(saved.content());
    return !asParked && (committed == null || !now.content().equals(committed.id().hex()));
  }

  /** Files first and the index last, the reverse of parking. */
  private void restore(List<ParkedFile> files) throws IOException {
    Map<RepoPath, FileCopy> copies = new HashMap<>();
    List<RepoPath> deleted = new ArrayList<>();
    Map<RepoPath, List<IndexEntry>> entries = new HashMap<>();
    for (ParkedFile file : files) {
      file.saved(parked.directory())
          .ifPresentOrElse(copy -> copies.put(file.path(), copy), () -> deleted.add(file.path()));
      entries.put(file.path(), file.entries());
    }
    FileCopy.restore(repo, copies, deleted);
    IndexWriter.set(git, entries);
  }

  /**
   * Removes, deepest first, the directories that the work had deleted, unless they now hold
   * something.
   */
  private void removeEmptyDirectories() throws IOException {
    WorkTree workTree = new WorkTree(repo.root());
    for (RepoPath directory : new TreeSet<>(parked.absentDirectories()).descendingSet()) {
      if (workTree.isDirectory(directory) && workTree.list(directory).isEmpty()) {
        Files.delete(workTree.locate(directory));
      }
    }
  }
}
