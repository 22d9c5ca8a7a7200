package gitagent.git;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads what trees hold and how they differ, with names as git has them. */
public final class TreeListing {
  private static final List<String> RAW =
      List.of("-r", "-z", "--no-renames", "--no-abbrev", "--ignore-submodules=none");

  /** One path of a raw diff. On a side that lacks it, the mode and the id are zeros. */
  public record BlobChange(RepoPath path, Blob before, Blob after) {
    public ObjectId from() {
      return before.id();
    }

    public ObjectId to() {
      return after.id();
    }
  }

  private TreeListing() {}

  /** The files of a commit or tree at or below these paths; all of them, given none. */
  public static Map<RepoPath, Blob> below(Repo repo, String tree, String... paths) {
    return list(repo, tree, List.of(paths), path -> true);
  }

  /** What a commit or tree has at exactly these paths. A null tree is empty. */
  public static Map<RepoPath, Blob> blobs(Repo repo, @Nullable String tree, Set<RepoPath> paths) {
    if (tree == null || paths.isEmpty()) {
      return new HashMap<>();
    }
    return list(
        repo, tree, GitCommand.fit(paths) ? RepoPath.names(paths) : List.of(), paths::contains);
  }

  /** As {@link #blobs}, without the modes. */
  public static Map<RepoPath, ObjectId> at(
      Repo repo, @Nullable ObjectId tree, Set<RepoPath> paths) {
    Map<RepoPath, ObjectId> ids = new HashMap<>();
    blobs(repo, tree == null ? null : tree.hex(), paths)
        .forEach((path, blob) -> ids.put(path, blob.id()));
    return ids;
  }

  private static Map<RepoPath, Blob> list(
      Repo repo, String tree, List<String> pathspecs, Predicate<RepoPath> wanted) {
    Map<RepoPath, Blob> found = new TreeMap<>();
    RawRecords.each(
        repo,
        GitCommand.of("ls-tree", "-r", "-z", tree).paths(pathspecs),
        record -> {
          int tab = record.indexOf('\t');
          RepoPath path = RepoPath.ofRaw(record.substring(tab + 1));
          if (wanted.test(path)) {
            String[] fields = record.substring(0, tab).split(" ", 3);
            found.put(path, new Blob(fields[0], ObjectId.of(fields[2])));
          }
        });
    return found;
  }

  /** From one commit or tree to another. A null one is empty. */
  public static Map<RepoPath, BlobChange> between(Repo repo, @Nullable String from, String to) {
    String base = ObjectFormat.orEmptyTree(repo, from);
    Map<RepoPath, BlobChange> found = new TreeMap<>();
    diff(
        repo,
        GitCommand.of("diff-tree").with(RAW).with(base, to, "--"),
        change -> found.put(change.path, change));
    return found;
  }

  /** From a commit or tree to the index, where a file that is only intended counts as absent. */
  public static Map<RepoPath, BlobChange> toIndex(Repo repo, String from, Set<RepoPath> paths) {
    Map<RepoPath, BlobChange> found = new TreeMap<>();
    diff(
        repo,
        GitCommand.of("diff-index", "--cached", "--ita-invisible-in-index")
            .with(RAW)
            .with(from, "--"),
        change -> {
          if (paths.contains(change.path)) {
            found.put(change.path, change);
          }
        });
    return found;
  }

  /** What each of these commits changes from its first parent. */
  public static List<BlobChange> changedBy(Repo repo, Collection<String> commits) {
    List<BlobChange> changes = new ArrayList<>();
    if (!commits.isEmpty()) {
      GitCommand each =
          GitCommand.of(
              "diff-tree", "--stdin", "--root", "--no-commit-id", "--diff-merges=first-parent");
      diff(repo, each.with(RAW).revisions(commits, List.of()), changes::add);
    }
    return changes;
  }

  /** The same, commit by commit. One that changes nothing has no entry. */
  public static Map<String, List<BlobChange>> changedByEach(Repo repo, Collection<String> commits) {
    Map<String, List<BlobChange>> changes = new HashMap<>();
    if (!commits.isEmpty()) {
      GitCommand each =
          GitCommand.of("diff-tree", "--stdin", "--root").with(RAW).revisions(commits, List.of());
      List<BlobChange> current = new ArrayList<>();
      for (Iterator<String> records = RawRecords.of(repo, each).iterator(); records.hasNext(); ) {
        String record = records.next();
        if (record.startsWith(":")) {
          current.add(parse(record, records.next()));
        } else {
          current = changes.computeIfAbsent(record, unused -> new ArrayList<>());
        }
      }
    }
    return changes;
  }

  private static BlobChange parse(String header, String path) {
    String[] fields = header.substring(1).split(" ", 5);
    return new BlobChange(
        RepoPath.ofRaw(path),
        new Blob(fields[0], ObjectId.of(fields[2])),
        new Blob(fields[1], ObjectId.of(fields[3])));
  }

  private static void diff(Repo repo, GitCommand command, Consumer<BlobChange> action) {
    RawRecords.inGroups(repo, command, 2, pair -> action.accept(parse(pair.get(0), pair.get(1))));
  }
}
