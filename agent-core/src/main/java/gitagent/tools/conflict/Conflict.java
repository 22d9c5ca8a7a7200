package gitagent.tools.conflict;

import gitagent.contract.WorkPath;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Blob;
import gitagent.git.IndexEntry;
import gitagent.git.IndexListing;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One unmerged path. A null side has no such file. */
record Conflict(RepoPath file, @Nullable Blob base, @Nullable Blob ours, @Nullable Blob theirs) {
  static List<Conflict> all(Repo repo) {
    List<Conflict> conflicts = new ArrayList<>();
    for (IndexListing.Row row :
        IndexListing.rows(repo, IndexListing.COMMAND.with("--unmerged"), any -> true).values()) {
      Map<Integer, Blob> stages =
          row.entries().stream().collect(Collectors.toMap(IndexEntry::stage, IndexEntry::blob));
      conflicts.add(new Conflict(row.path(), stages.get(1), stages.get(2), stages.get(3)));
    }
    return conflicts;
  }

  /** Those at or below a path. It fails if there are none. */
  static List<Conflict> within(Repo repo, String path) {
    List<Conflict> all = all(repo);
    List<Conflict> exact = all.stream().filter(each -> each.path().equals(path)).toList();
    List<Conflict> found =
        exact.isEmpty()
            ? all.stream().filter(each -> WorkPath.isWithin(each.path(), path)).toList()
            : exact;
    if (found.isEmpty()) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          path.equals(".") ? "No file is in conflict." : path + " is not in conflict.",
          all.isEmpty()
              ? "git_status shows where things stand."
              : "show_conflicts lists the files that are.");
    }
    return found;
  }

  String path() {
    return file.toString();
  }

  /** Changes whenever a side or the bytes of the work-tree file do. */
  String version(Repo repo) {
    Path location = file.in(repo.root());
    return version(
        repo,
        Files.isRegularFile(location, LinkOption.NOFOLLOW_LINKS)
            ? ConflictedFile.stampOf(location)
            : "");
  }

  /** The same for a file that is known by some stamp. */
  String version(Repo repo, String stamp) {
    return repo.layout().format().blobOf(this + stamp).hex();
  }

  /** Ours and theirs, where they have the file. */
  List<Blob> sides() {
    return Stream.of(ours, theirs).filter(Objects::nonNull).toList();
  }

  /** What happened to the file, by side, since "us" and "them" change places in a rebase. */
  String kind() {
    return kind("ours", "theirs");
  }

  /** The same in the words "mine" and "theirs". */
  String kind(Sides sides) {
    return sides.mineIsOurs() ? kind("mine", "theirs") : kind("theirs", "mine");
  }

  private String kind(String us, String them) {
    if (ours != null && theirs != null) {
      return base == null ? "added by both" : "modified by both";
    } else if (ours == null && theirs == null) {
      return "deleted or renamed by both";
    } else if (base == null) {
      return "added by " + (ours == null ? them : us);
    }
    return ours == null
        ? "deleted by " + us + ", modified by " + them
        : "modified by " + us + ", deleted by " + them;
  }

  @Nullable Blob side(boolean isOurs) {
    return isOurs ? ours : theirs;
  }

  /** Whether either side is a link or a submodule, which have no text to merge. */
  boolean isSpecial() {
    return sides().stream().anyMatch(blob -> blob.isLink() || blob.isSubmodule());
  }
}
