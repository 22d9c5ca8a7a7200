package gitagent.parking;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Blob;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.IndexEntry;
import gitagent.git.IndexListing;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Scratch;
import gitagent.git.ScratchIndex;
import gitagent.git.Status;
import gitagent.git.TreeListing;
import gitagent.host.Disk;
import gitagent.host.Exit;
import gitagent.worktree.ConvertedIds;
import gitagent.worktree.DirtyPaths;
import gitagent.worktree.FileCopy;
import gitagent.worktree.IndexWriter;
import gitagent.worktree.PrivateFiles;
import gitagent.worktree.WorkTree;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Saves the uncommitted work, and only then takes it out of the index and the work tree. */
final class WorkParker {
  private final Repo repo;
  private final WorkTree workTree;

  WorkParker(Repo repo) {
    this.repo = repo;
    workTree = new WorkTree(repo.root());
  }

  /** The changed tracked paths, and the untracked files that stand where one of them belongs. */
  Set<RepoPath> paths() {
    Set<RepoPath> paths = hiddenEdits();
    for (Status.Change change : repo.status().changes()) {
      // Git's operations leave a submodule's own files alone, so only a staged pointer is parked.
      if (change.submodule() && change.index() == '.') {
        continue;
      }
      paths.add(change.path());
      if (!change.submodule()) {
        try {
          paths.addAll(workTree.inTheWayOf(change.path()));
        } catch (IOException e) {
          throw Failure.io("read " + change.name(), e);
        }
      }
    }
    // The list of parked work holds names as JSON text, which cannot spell other encodings.
    for (RepoPath path : paths) {
      if (!path.isText() || (path + "/").contains("/.git/")) {
        throw new Failure(
            ErrorCode.DIRTY_WORKTREE,
            "The change to "
                + path
                + " cannot be carried: its name is not UTF-8, or it is in a nested repository.",
            "Commit it or move it away, then try again.");
      }
    }
    return paths;
  }

  /**
   * Copies the work out, changing nothing. Until the manifest is there, nothing counts as parked.
   */
  Parked save(String operation, Set<RepoPath> paths) throws IOException {
    Path directory = Parked.directory(repo.layout());
    Parked.erase(directory);

    String base = repo.status().head();
    Map<RepoPath, Blob> head = TreeListing.blobs(repo, base, paths);
    Map<RepoPath, IndexEntry> index = IndexListing.at(repo, IndexListing.COMMAND, paths);
    Map<RepoPath, IndexEntry> edited = asGitWouldStore(paths, index);
    Set<RepoPath> intended = DirtyPaths.of(repo).intended();
    List<ParkedFile> files = new ArrayList<>();
    Set<RepoPath> missing = new TreeSet<>();
    for (RepoPath path : paths) {
      String copy = workTree.hasFile(path) ? String.valueOf(files.size()) : null;
      String permissions =
          copy == null ? "" : FileCopy.take(repo, path, directory.resolve(copy)).mode();
      IndexEntry entry = index.get(path);
      for (RepoPath parent : path.parents()) {
        if (!workTree.isDirectory(parent)) {
          missing.add(parent);
        }
      }
      files.add(
          new ParkedFile(
              path,
              head.get(path),
              IndexEntry.blobOf(entry),
              IndexEntry.blobOf(edited.get(path)),
              intended.contains(path),
              entry == null ? List.of() : flags(entry),
              copy,
              permissions));
    }
    pack(files, directory.resolve(Parked.PACK));
    Parked parked = new Parked(directory, operation, base, files, List.copyOf(missing));
    parked.write();
    return parked;
  }

  /** Gives the parked paths HEAD's content. A hard reset would reach assume-unchanged files too. */
  void clear(Parked parked, GitWriter git) throws IOException {
    git.run(ParkedFile.indexing(repo, parked.files(), ParkedFile::head));
    for (ParkedFile file : parked.files()) {
      if (file.copy() != null) {
        Disk.delete(workTree.locate(file.path()));
      }
    }
    List<RepoPath> tracked =
        parked.files().stream()
            .filter(file -> file.head() != null && !file.head().isSubmodule())
            .map(ParkedFile::path)
            .toList();
    git.run(
        GitCommand.of("checkout-index", "-f", "-u", "-z", "--stdin")
            .input(RawRecords.feed(tracked)));
  }

  /** Stages into a copy of the index, since line-ending conversion depends on what that holds. */
  private Map<RepoPath, IndexEntry> asGitWouldStore(
      Set<RepoPath> paths, Map<RepoPath, IndexEntry> index) throws IOException {
    List<RepoPath> hidden =
        paths.stream()
            .filter(path -> index.containsKey(path) && index.get(path).assumesUnchanged())
            .toList();
    List<RepoPath> present = new ArrayList<>();
    List<RepoPath> absent = new ArrayList<>();
    // Only a submodule's pointer in the index is touched, never its files.
    Set<RepoPath> submodules = Set.copyOf(repo.status().changed(Status.Change::submodule));
    for (RepoPath path : paths) {
      if (!submodules.contains(path)) {
        (workTree.hasFile(path) ? present : absent).add(path);
      }
    }
    try (ScratchIndex copy = ScratchIndex.copyOf(repo, Scratch.inside(repo.layout()))) {
      Stream.of(
              IndexWriter.update(hidden, "--no-split-index", "--no-assume-unchanged"),
              IndexWriter.update(absent, "--no-split-index", "--force-remove"),
              IndexWriter.update(present, "--no-split-index", "--add", "--replace"))
          .flatMap(List::stream)
          .forEach(update -> repo.text(copy.on(update)));
      return IndexListing.at(repo, copy.on(IndexListing.COMMAND), paths);
    }
  }

  /** No ref holds these objects, so garbage collection could take them from the repository. */
  private void pack(List<ParkedFile> files, Path pack) throws IOException {
    String ids =
        files.stream()
            .flatMap(file -> Stream.of(file.head(), file.index(), file.work()))
            .filter(blob -> blob != null && !blob.isSubmodule())
            .map(blob -> blob.id() + "\n")
            .collect(Collectors.joining());

    try (OutputStream out = PrivateFiles.create(pack)) {
      Exit<Long> exit =
          repo.stream(
              GitCommand.of("pack-objects", "-q", "--stdout", "--window=0", "--compression=1")
                  .input(ids),
              in -> in.transferTo(out));
      if (!exit.ok()) {
        throw new IOException(exit.err().strip());
      }
    }
  }

  private static List<String> flags(IndexEntry entry) {
    List<String> flags = new ArrayList<>();
    if (entry.assumesUnchanged()) {
      flags.add(ParkedFile.ASSUME_UNCHANGED);
    }
    if (entry.skipsWorktree()) {
      flags.add(ParkedFile.SKIP_WORKTREE);
    }
    return flags;
  }

  /**
   * Status does not show an edit to a file that is marked assume-unchanged, and an aborted rebase
   * would overwrite it.
   */
  private Set<RepoPath> hiddenEdits() {
    // The listing without ids is much quicker, and seldom shows a mark.
    Set<RepoPath> paths = new HashSet<>();
    RawRecords.each(
        repo,
        GitCommand.of("ls-files", "-z", "-v"),
        entry -> {
          if (entry.startsWith("h ")) {
            paths.add(RepoPath.ofRaw(entry.substring(2)));
          }
        });
    Map<RepoPath, IndexEntry> marked = IndexListing.at(repo, IndexListing.COMMAND, paths);
    Set<RepoPath> edited = new TreeSet<>();
    ConvertedIds.of(repo, marked.keySet())
        .forEach(
            (path, id) -> {
              if (!id.equals(Objects.requireNonNull(marked.get(path)).id())) {
                edited.add(path);
              }
            });
    return edited;
  }
}
