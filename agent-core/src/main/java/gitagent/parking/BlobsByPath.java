package gitagent.parking;

import gitagent.git.Blob;
import gitagent.git.Blobs;
import gitagent.git.GitCommand;
import gitagent.git.IndexEntry;
import gitagent.git.IndexListing;
import gitagent.git.ObjectFormat;
import gitagent.git.ObjectId;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.worktree.IndexWriter;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads and sets what a tree or an index holds at the paths of parked work. */
final class BlobsByPath {
  private BlobsByPath() {}

  /** A null tree is empty. */
  static Map<RepoPath, Blob> inTree(Repo repo, @Nullable String tree, Collection<RepoPath> paths) {
    Map<RepoPath, Blob> found = new HashMap<>();
    Blobs.inTree(repo, tree, paths.stream().map(RepoPath::toString).collect(Collectors.toSet()))
        .forEach((path, blob) -> found.put(RepoPath.of(path), blob));
    return found;
  }

  /** The entries at these paths, given a command that lists an index without conflicts. */
  static Map<RepoPath, IndexEntry> inIndex(Repo repo, GitCommand listing, Set<RepoPath> paths) {
    Map<RepoPath, IndexEntry> found = new HashMap<>();
    return repo.read(
        listing,
        out -> {
          new IndexListing(out, Set.of())
              .forEach(
                  row -> {
                    if (paths.contains(row.path())) {
                      found.put(row.path(), row.entries().get(0));
                    }
                  });
          return found;
        });
  }

  static @Nullable Blob blob(@Nullable IndexEntry entry) {
    return entry == null ? null : new Blob(entry.mode(), entry.id().hex());
  }

  /** The command that puts one version of each file into an index. */
  static GitCommand setInIndex(
      Repo repo, List<ParkedFile> files, Function<ParkedFile, @Nullable Blob> version) {
    Map<RepoPath, List<IndexEntry>> entries = new HashMap<>();
    files.forEach(file -> entries.put(file.path(), entries(version.apply(file))));
    return IndexWriter.withoutFlags(ObjectFormat.of(repo), entries);
  }

  /** A plain entry for the blob, or none for a path that is absent. */
  static List<IndexEntry> entries(@Nullable Blob blob) {
    return blob == null
        ? List.of()
        : List.of(new IndexEntry(IndexEntry.PLAIN, blob.mode(), ObjectId.of(blob.id()), 0));
  }
}
