package gitagent.git;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads what trees hold and how they differ, with names as git has them. */
public final class TreeListing {
  private static final int MOST_PATHSPECS = 100;

  /** One file of a commit's change. A side that has no such file has a zero id. */
  public record BlobChange(RepoPath path, ObjectId from, ObjectId to) {}

  private TreeListing() {}

  /** The objects that a commit or tree has at these paths. A null tree is empty. */
  public static Map<RepoPath, ObjectId> at(
      Repo repo, @Nullable ObjectId tree, Set<RepoPath> paths) {
    Map<RepoPath, ObjectId> found = new HashMap<>();
    if (tree == null || paths.isEmpty()) {
      return found;
    }
    boolean few = paths.size() <= MOST_PATHSPECS && paths.stream().allMatch(RepoPath::isText);
    GitCommand list =
        GitCommand.of("ls-tree", "-r", "-z", tree.hex())
            .paths(few ? paths.stream().map(RepoPath::toString).toList() : List.of());
    return repo.read(
        list,
        out -> {
          RawRecords records = new RawRecords(out, '\0');
          for (String record = records.next(); record != null; record = records.next()) {
            int tab = record.indexOf('\t');
            RepoPath path = RepoPath.ofRaw(record.substring(tab + 1));
            if (paths.contains(path)) {
              found.put(path, ObjectId.of(record.substring(record.lastIndexOf(' ', tab) + 1, tab)));
            }
          }
          return found;
        });
  }

  /** What each of these commits changes from its first parent. */
  public static List<BlobChange> changedBy(Repo repo, Collection<String> commits) {
    List<BlobChange> changes = new ArrayList<>();
    if (commits.isEmpty()) {
      return changes;
    }
    List<String> records =
        RawRecords.of(
            repo,
            GitCommand.of(
                    "diff-tree", "--stdin", "-r", "-z", "--root", "--no-commit-id", "--no-renames")
                .with("--diff-merges=first-parent")
                .revisions(commits, List.of()));
    for (int i = 0; i < records.size(); i += 2) {
      String[] fields = records.get(i).split(" ", 5);
      changes.add(
          new BlobChange(
              RepoPath.ofRaw(records.get(i + 1)), ObjectId.of(fields[2]), ObjectId.of(fields[3])));
    }
    return changes;
  }
}
