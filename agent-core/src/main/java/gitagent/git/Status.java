package gitagent.git;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One {@code git status}. Paths are relative to the root; a rename is a deletion and an addition.
 *
 * @param untracked a wholly untracked directory is one entry that ends in a slash
 */
public record Status(
    @Nullable String branch,
    @Nullable String head,
    @Nullable String upstream,
    int ahead,
    int behind,
    int stashCount,
    List<Change> changes,
    List<String> conflicts,
    List<String> untracked) {

  /** A tracked path with git's letter for the index and the work tree; a dot is unchanged. */
  public record Change(String path, char index, char worktree, boolean submodule) {}

  static final GitCommand COMMAND =
      GitCommand.of(
          "status",
          "--porcelain=v2",
          "-z",
          "--branch",
          "--show-stash",
          "--no-renames",
          "--untracked-files=normal");

  public List<String> staged() {
    return changes.stream().filter(c -> c.index() != '.').map(Change::path).toList();
  }

  public List<String> unstaged() {
    return changes.stream().filter(c -> c.worktree() != '.').map(Change::path).toList();
  }

  public boolean hasTrackedChanges() {
    return !changes.isEmpty() || !conflicts.isEmpty();
  }

  public boolean isClean() {
    return !hasTrackedChanges() && untracked.isEmpty();
  }

  /** Record by record, since half a million of them as text would not fit the heap. */
  static Status read(InputStream out) throws IOException {
    Map<String, String> headers = new HashMap<>();
    List<Change> changes = new ArrayList<>();
    List<String> conflicts = new ArrayList<>();
    List<String> untracked = new ArrayList<>();
    NulRecords.each(
        out,
        record -> {
          switch (record.charAt(0)) {
            case '#' -> {
              String[] header = record.split(" ", 3);
              headers.put(header[1], header[2]);
            }
            case '1' ->
                changes.add(
                    new Change(
                        record.split(" ", 9)[8],
                        record.charAt(2),
                        record.charAt(3),
                        record.charAt(5) == 'S'));
            case 'u' -> conflicts.add(record.split(" ", 11)[10]);
            case '?' -> untracked.add(record.substring(2));
            default -> throw new IllegalStateException("unknown status record " + record);
          }
        });
    headers.remove("branch.head", "(detached)");
    headers.remove("branch.oid", "(initial)");
    String[] distance = headers.getOrDefault("branch.ab", "+0 -0").split(" ", 2);
    return new Status(
        headers.get("branch.head"),
        headers.get("branch.oid"),
        headers.get("branch.upstream"),
        Integer.parseInt(distance[0]),
        -Integer.parseInt(distance[1]),
        Integer.parseInt(headers.getOrDefault("stash", "0")),
        changes,
        conflicts,
        untracked);
  }
}
