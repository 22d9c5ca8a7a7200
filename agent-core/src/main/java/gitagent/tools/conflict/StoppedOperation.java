package gitagent.tools.conflict;

import gitagent.error.Failure;
import gitagent.git.Operation;
import gitagent.git.Repo;
import gitagent.parking.Parked;
import java.io.File;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where an operation has stopped, for a front end that offers the ways on. It reads no conflicted
 * file, so it can be polled.
 *
 * @param operation null for conflicts that git gives no name, and for parked work alone
 * @param mine what the person's own side is, in the terminal's words
 * @param at which commit of a rebase this is, counted from 1, or else 0
 * @param of how many commits that rebase has
 * @param parked the files whose uncommitted work waits for the end
 * @param count how many files are in conflict, which can be more than are listed
 */
public record StoppedOperation(
    @Nullable String operation,
    String mine,
    String theirs,
    boolean canSkip,
    int at,
    int of,
    List<String> parked,
    int count,
    List<Listed> files) {
  private static final int FILES_LISTED = 300;

  /** A file in conflict. Its stamp changes when it is written, and is cheaper than its version. */
  public record Listed(String path, String stamp) {}

  public static StoppedOperation in(Repo repo) {
    Operation operation = repo.operation().orElse(null);
    List<Conflict> conflicts = Conflict.all(repo);
    Sides sides = conflicts.isEmpty() ? new Sides("", "", true) : Sides.of(repo);
    return new StoppedOperation(
        operation == null ? null : operation.id(),
        sides.of(Take.MINE),
        sides.of(Take.THEIRS),
        operation == Operation.REBASE
            || operation == Operation.CHERRY_PICK
            || operation == Operation.REVERT,
        number(repo, "rebase-merge/msgnum"),
        number(repo, "rebase-merge/end"),
        parked(repo),
        conflicts.size(),
        conflicts.stream().limit(FILES_LISTED).map(conflict -> listed(repo, conflict)).toList());
  }

  private static Listed listed(Repo repo, Conflict conflict) {
    File file = conflict.file().in(repo.root()).toFile();
    return new Listed(
        conflict.path(), conflict.version(repo, file.length() + "-" + file.lastModified()));
  }

  private static int number(Repo repo, String name) {
    return repo.gitFile(name)
        .filter(text -> text.matches("\\d{1,9}"))
        .map(Integer::parseInt)
        .orElse(0);
  }

  private static List<String> parked(Repo repo) {
    try {
      return Parked.find(repo).stream()
          .flatMap(work -> work.paths().stream())
          .limit(FILES_LISTED)
          .toList();
    } catch (Failure unreadable) {
      // The status reports a damaged list, and the conflicts can be settled without it.
      return List.of();
    }
  }
}
