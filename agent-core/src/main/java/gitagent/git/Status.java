package gitagent.git;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One {@code git status}. Paths are relative to the root; a rename is a deletion and an addition.
 *
 * @param upstreamGone whether there is no such ref, so that ahead and behind count nothing
 * @param untracked a wholly untracked directory is one entry
 * @param directories the untracked and ignored entries that are directories
 * @param ignored what matches an ignore rule, if {@link #withIgnored} was asked
 */
public record Status(
    @Nullable String branch,
    @Nullable String head,
    @Nullable String upstream,
    boolean upstreamGone,
    int ahead,
    int behind,
    int stashCount,
    List<Change> changes,
    List<RepoPath> conflicts,
    List<RepoPath> untracked,
    Set<RepoPath> directories,
    List<RepoPath> ignored) {

  /**
   * A tracked path with git's letter for the index and the work tree; a dot is unchanged.
   *
   * @param editedInside whether it is a submodule with edited or untracked files
   * @param committed what HEAD has there
   */
  public record Change(
      RepoPath path,
      char index,
      char worktree,
      boolean submodule,
      boolean editedInside,
      Blob committed) {
    /** The path as text. */
    public String name() {
      return path.toString();
    }

    /** Whether it was added with {@code git add -N}. */
    public boolean isIntended() {
      return worktree == 'A';
    }
  }

  /** Leaves it to the user's settings whether untracked files are listed. */
  static final GitCommand AS_CONFIGURED =
      GitCommand.of("status", "--porcelain=v2", "-z", "--branch", "--show-stash", "--no-renames");

  static final GitCommand COMMAND = AS_CONFIGURED.with("--untracked-files=normal");

  /** A status that also names what is ignored, and looks neither at remotes nor into submodules. */
  public static Status withIgnored(Repo repo) {
    return repo.read(
        COMMAND.with("--ignored=matching", "--ignore-submodules=all", "--no-ahead-behind"),
        Status::read);
  }

  Status withoutUntracked() {
    return new Status(
        branch,
        head,
        upstream,
        upstreamGone,
        ahead,
        behind,
        stashCount,
        changes,
        conflicts,
        List.of(),
        Set.of(),
        ignored);
  }

  public List<RepoPath> staged() {
    return changed(c -> c.index() != '.');
  }

  public List<RepoPath> unstaged() {
    return changed(c -> c.worktree() != '.');
  }

  public List<RepoPath> changed(Predicate<Change> how) {
    return changes.stream().filter(how).map(Change::path).toList();
  }

  /** The tracked paths with an edit, staged or not. */
  public List<RepoPath> edited() {
    return changed(change -> true);
  }

  /** The untracked entries as git prints them, where a directory ends in a slash. */
  public List<String> untrackedNames() {
    return untracked.stream()
        .map(path -> directories.contains(path) ? path + "/" : path.toString())
        .toList();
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
    List<RepoPath> conflicts = new ArrayList<>();
    List<RepoPath> untracked = new ArrayList<>();
    Set<RepoPath> directories = new HashSet<>();
    List<RepoPath> ignored = new ArrayList<>();
    RawRecords.each(
        out,
        record -> {
          switch (record.charAt(0)) {
            case '#' -> {
              String[] header = RawRecords.text(record).split(" ", 3);
              headers.put(header[1], header[2]);
            }
            case '1' -> changes.add(change(record));
            case 'u' -> conflicts.add(RepoPath.ofRaw(record.split(" ", 11)[10]));
            case '?', '!' -> {
              RepoPath path = RepoPath.ofRaw(record.substring(2));
              (record.charAt(0) == '?' ? untracked : ignored).add(path);
              if (record.endsWith("/")) {
                directories.add(path);
              }
            }
            default -> throw new IllegalStateException("unknown status record " + record);
          }
        });
    headers.remove("branch.head", "(detached)");
    headers.remove("branch.oid", "(initial)");
    // Git gives no distance before the first commit either.
    boolean gone =
        headers.containsKey("branch.upstream")
            && headers.containsKey("branch.oid")
            && !headers.containsKey("branch.ab");
    headers.remove("branch.ab", "+? -?");
    String[] distance = headers.getOrDefault("branch.ab", "+0 -0").split(" ", 2);
    return new Status(
        headers.get("branch.head"),
        headers.get("branch.oid"),
        headers.get("branch.upstream"),
        gone,
        Integer.parseInt(distance[0]),
        -Integer.parseInt(distance[1]),
        Integer.parseInt(headers.getOrDefault("stash", "0")),
        changes,
        conflicts,
        untracked,
        directories,
        ignored);
  }

  private static Change change(String record) {
    String[] fields = record.split(" ", 9);
    return new Change(
        RepoPath.ofRaw(fields[8]),
        record.charAt(2),
        record.charAt(3),
        record.charAt(5) == 'S',
        !record.startsWith("..", 7),
        new Blob(fields[3].intern(), ObjectId.of(fields[6])));
  }
}
