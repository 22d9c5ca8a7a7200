package gitagent.diff;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Status;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The uncommitted work at or below the paths of a call.
 *
 * @param nested untracked directories that are repositories of their own
 */
public record ChosenWork(
    boolean isEverything,
    List<Status.Change> changes,
    List<String> conflicts,
    List<String> untracked,
    List<String> nested) {
  /** Null is everything. A path that names nothing fails, since it is most likely misspelt. */
  public static ChosenWork of(Repo repo, @Nullable List<String> paths) {
    List<String> given = Objects.requireNonNullElse(paths, List.of());
    PathSet wanted = new PathSet(given);
    Status status = repo.status();
    List<String> untracked = new ArrayList<>();
    List<String> nested = new ArrayList<>();
    // Status does not list a directory that stands in a tracked file's place.
    if (!status.isClean()) {
      repo.each(
          wanted.narrow(GitCommand.of("ls-files", "-z", "--others", "--exclude-standard")),
          path -> {
            if (wanted.covers(path)) {
              (path.endsWith("/") ? nested : untracked).add(path);
            }
          });
    }
    // Git sees a bare repository as so many untracked files.
    List<String> bare =
        untracked.stream()
            .filter(path -> path.endsWith("/HEAD"))
            .map(path -> path.substring(0, path.length() - "/HEAD".length()))
            .filter(
                dir ->
                    Stream.of("/objects", "/refs")
                        .allMatch(part -> Files.isDirectory(repo.root().resolve(dir + part))))
            .toList();
    if (!bare.isEmpty()) {
      untracked.removeIf(new PathSet(bare)::covers);
      bare.forEach(dir -> nested.add(dir + "/"));
    }
    List<Status.Change> changes =
        status.changes().stream().filter(change -> wanted.covers(change.name())).toList();
    List<String> conflicts =
        RepoPath.names(status.conflicts()).stream().filter(wanted::covers).toList();
    List<String> known = new ArrayList<>(conflicts);
    changes.forEach(change -> known.add(change.name()));
    for (String path : wanted.missing(known)) {
      if (!Files.exists(repo.root().resolve(path), LinkOption.NOFOLLOW_LINKS)) {
        throw new Failure(
            ErrorCode.NOT_FOUND,
            "There is no file or directory called " + path + ".",
            "Give paths as git_status lists them; patterns such as * are not expanded.");
      }
    }
    return new ChosenWork(wanted.isEverything(), changes, conflicts, untracked, nested);
  }
}
