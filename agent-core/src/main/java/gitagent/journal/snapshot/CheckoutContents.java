package gitagent.journal.snapshot;

import gitagent.git.Commit;
import gitagent.git.IndexEntry;
import gitagent.git.IndexListing;
import gitagent.git.ObjectId;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Status;
import gitagent.text.Words;
import gitagent.worktree.ConvertedIds;
import gitagent.worktree.DirtyPaths;
import gitagent.worktree.WorkTree;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * What is in the directory of a linked worktree or a submodule. It goes by the disk, since git
 * removes ignored files, and edits that are hidden from status, without a word.
 */
public final class CheckoutContents {
  private static final int FILES_NAMED = 5;

  private final Repo repo;
  private final WorkTree files;
  private final List<RepoPath> paths = new ArrayList<>();
  private final List<RepoPath> repositories = new ArrayList<>();
  private final Map<RepoPath, IndexListing.Row> index;
  private final Status status;
  private final Set<RepoPath> edited = new TreeSet<>();

  public CheckoutContents(Repo repo) throws IOException {
    this.repo = repo;
    files = new WorkTree(repo.root());
    paths.add(RepoPath.ROOT);
    for (RepoPath entry : files.list(RepoPath.ROOT)) {
      if (!entry.isNamed(".git")) {
        files.walk(entry, paths, repositories);
      }
    }
    index = IndexListing.rows(repo, IndexListing.COMMAND, row -> true);
    status = Status.withIgnored(repo);
    edited.addAll(DirtyPaths.of(repo, status).edited());
    Map<RepoPath, ObjectId> hidden = new HashMap<>();
    for (IndexListing.Row row : index.values()) {
      if (row.tag() != IndexEntry.PLAIN && files.hasFile(row.path())) {
        hidden.put(row.path(), row.entries().get(0).id());
      }
    }
    Map<RepoPath, ObjectId> present = ConvertedIds.of(repo, hidden.keySet());
    hidden.keySet().stream()
        .filter(path -> !Objects.equals(hidden.get(path), present.get(path)))
        .forEach(edited::add);
  }

  /** Every file, link and directory, but nothing inside another repository. */
  List<RepoPath> paths() {
    return paths;
  }

  /** The submodules that are checked out in it, and nested repositories. */
  List<RepoPath> repositories() {
    return repositories;
  }

  boolean isSubmodule(RepoPath path) {
    IndexListing.Row row = index.get(path);
    return row != null && row.isSubmodule();
  }

  boolean isUncommitted(RepoPath path) {
    IndexListing.Row row = index.get(path);
    return row == null || row.isSubmodule() || edited.contains(path);
  }

  /** In words, the uncommitted, untracked and ignored files, and an operation under way. */
  public List<String> work() throws IOException {
    List<String> work = new ArrayList<>();
    edited.forEach(path -> work.add("uncommitted changes to " + path));
    Set<RepoPath> trackedParents = new HashSet<>();
    index.keySet().forEach(path -> trackedParents.addAll(path.parents()));
    Map<RepoPath, List<RepoPath>> others = new TreeMap<>();
    for (RepoPath path : paths) {
      if (isUncommitted(path) && !edited.contains(path) && !files.isDirectory(path)) {
        RepoPath top =
            path.parents().stream()
                .filter(parent -> !trackedParents.contains(parent))
                .findFirst()
                .orElse(path);
        others.computeIfAbsent(top, unused -> new ArrayList<>()).add(path);
      }
    }
    Set<RepoPath> ignored = Set.copyOf(status.ignored());
    for (List<RepoPath> group : others.values()) {
      String kind =
          group.stream().allMatch(path -> path.isWithin(ignored)) ? "ignored" : "untracked";
      work.add(
          "the "
              + kind
              + (group.size() == 1 ? " file " : " files ")
              + Words.list(group, FILES_NAMED));
    }
    repo.operation()
        .ifPresent(operation -> work.add("the " + operation.id() + " that is under way"));
    return work;
  }

  /** The commits of its HEAD that none of these tips reach. */
  public List<Commit> commitsBeyond(Collection<String> tips) {
    return repo.log(Stream.ofNullable(status.head()).toList(), tips, "-1000");
  }
}
