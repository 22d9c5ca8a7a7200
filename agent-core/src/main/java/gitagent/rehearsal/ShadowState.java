package gitagent.rehearsal;

import gitagent.git.Commit;
import gitagent.git.Head;
import gitagent.git.Operation;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Stash;
import gitagent.git.StoppedRebase;
import gitagent.host.FileModes;
import gitagent.parking.Parked;
import gitagent.worktree.WorkTree;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A shadow at one moment, for comparing with the next.
 *
 * @param listing a file that lists the index; null while the shadow has none
 * @param files the stamp of every file, link and directory
 * @param replaying the commits that a stopped rebase has yet to put on its branch
 * @param parked the paths whose uncommitted work waits for an operation to end
 */
record ShadowState(
    Head head,
    Map<String, String> refs,
    List<Stash> stashes,
    Optional<Operation> operation,
    Optional<StoppedRebase> rebase,
    Set<String> replaying,
    Set<RepoPath> parked,
    @Nullable Path listing,
    Map<RepoPath, Stamp> files) {

  /** What changes whenever a file is written, short of reading it. Directories have no details. */
  record Stamp(
      boolean directory,
      long size,
      String permissions,
      @Nullable FileTime time,
      @Nullable Object identity) {
    static final Stamp DIRECTORY = new Stamp(true, 0, "", null, null);
  }

  /**
   * Takes one.
   *
   * @param repo the shadow or, until that has changed, the real repository
   */
  static ShadowState of(Repo repo, Path root, @Nullable Path listing) throws IOException {
    Map<RepoPath, Stamp> files = new HashMap<>();
    if (listing != null) {
      scan(new WorkTree(root), RepoPath.ROOT, files);
    }
    Optional<StoppedRebase> rebase = StoppedRebase.of(repo);
    List<String> replaying = new ArrayList<>(rebase.map(StoppedRebase::commits).orElse(List.of()));
    if (rebase.isPresent() && repo.status().hasTrackedChanges()) {
      repo.resolve("REBASE_HEAD").ifPresent(replaying::add);
    }
    return new ShadowState(
        repo.head(),
        repo.refs(),
        repo.refs().containsKey("refs/stash") ? repo.stashes() : List.of(),
        repo.operation(),
        rebase,
        repo.log(replaying, List.of(), "--no-walk").stream()
            .map(Commit::hash)
            .collect(Collectors.toSet()),
        Parked.find(repo).stream()
            .flatMap(work -> work.paths().stream())
            .map(RepoPath::of)
            .collect(Collectors.toSet()),
        listing,
        files);
  }

  private static void scan(WorkTree tree, RepoPath directory, Map<RepoPath, Stamp> files)
      throws IOException {
    for (RepoPath path : tree.list(directory)) {
      BasicFileAttributes stat = Objects.requireNonNull(tree.stat(path));
      if (path.isNamed(".git")) {
        files.put(path, Stamp.DIRECTORY);
      } else if (stat.isDirectory()) {
        files.put(path, Stamp.DIRECTORY);
        scan(tree, path, files);
      } else {
        files.put(
            path,
            new Stamp(
                false, stat.size(), FileModes.of(stat), stat.lastModifiedTime(), stat.fileKey()));
      }
    }
  }

  boolean hasFile(RepoPath path) {
    return !files.getOrDefault(path, Stamp.DIRECTORY).directory();
  }

  InputStream openListing() throws IOException {
    return listing == null ? InputStream.nullInputStream() : Files.newInputStream(listing);
  }
}
