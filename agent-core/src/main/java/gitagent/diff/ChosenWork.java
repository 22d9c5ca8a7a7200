package gitagent.diff;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Status;
import gitagent.host.FileNames;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The uncommitted work at or below the paths of a call.
 *
 * @param nested untracked directories that are repositories of their own
 * @param hidesSome whether there are {@link HiddenFiles} below the paths, which are left out
 */
public record ChosenWork(
    boolean isEverything,
    List<Status.Change> changes,
    List<RepoPath> conflicts,
    List<RepoPath> untracked,
    List<String> nested,
    boolean hidesSome) {
  /** Null is everything. A path that names nothing fails, since it is most likely misspelt. */
  public static ChosenWork of(Repo repo, @Nullable List<String> paths) {
    List<String> given = Objects.requireNonNullElse(paths, List.of());
    PathSet wanted = new PathSet(given);
    Status status = repo.status();
    List<RepoPath> untracked = new ArrayList<>();
    List<String> nested = new ArrayList<>();
    // Status does not list a directory that stands in a tracked file's place.
    boolean replaced =
        status.changes().stream().anyMatch(change -> "M.".indexOf(change.worktree()) < 0);
    HiddenFiles hidden = HiddenFiles.of(repo, given);
    boolean visible = !repo.shownStatus().untracked().isEmpty() || !hidden.named().isEmpty();
    if (replaced || visible || !status.conflicts().isEmpty()) {
      RawRecords.each(
          repo,
          wanted.narrow(GitCommand.of("ls-files", "-z", "--others", "--exclude-standard")),
          raw -> {
            RepoPath path = RepoPath.ofRaw(raw);
            boolean chosen = wanted.covers(path) && !hidden.hides(path);
            if (chosen && raw.endsWith("/")) {
              nested.add(path + "/");
            } else if (chosen) {
              untracked.add(path);
            }
          });
    }
    // Git sees a bare repository as so many untracked files.
    Set<RepoPath> bare = new TreeSet<>();
    for (RepoPath path : untracked) {
      if (path.raw().endsWith("/HEAD")
          && Stream.of("objects", "refs")
              .allMatch(part -> Files.isDirectory(path.parent().child(part).in(repo.root())))) {
        bare.add(path.parent());
      }
    }
    untracked.removeIf(path -> path.isWithin(bare));
    bare.forEach(directory -> nested.add(directory + "/"));
    List<Status.Change> changes =
        status.changes().stream().filter(change -> wanted.covers(change.path())).toList();
    List<RepoPath> conflicts = status.conflicts().stream().filter(wanted::covers).toList();
    List<String> known =
        Stream.of(conflicts.stream(), untracked.stream(), changes.stream().map(Status.Change::path))
            .flatMap(part -> part.map(RepoPath::toString))
            .toList();
    for (String path : wanted.missing(known)) {
      if (!Files.exists(FileNames.typed(repo.root(), path), LinkOption.NOFOLLOW_LINKS)) {
        throw new Failure(
            ErrorCode.NOT_FOUND,
            "There is no file or directory called " + path + ".",
            "Give paths as git_status lists them; patterns such as * are not expanded.");
      }
    }
    boolean hidesSome = hidden.anyBelow(wanted);
    return new ChosenWork(
        wanted.isEverything() && !hidesSome, changes, conflicts, untracked, nested, hidesSome);
  }

  public List<String> warnings() {
    return hidesSome ? List.of(HiddenFiles.WARNING) : List.of();
  }

  public List<RepoPath> changed(Predicate<Status.Change> how) {
    return changes.stream().filter(how).map(Status.Change::path).toList();
  }
}
