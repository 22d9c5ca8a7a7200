package gitagent.tools.commit;

import gitagent.contract.WorkPath;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.Operation;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Status;
import gitagent.host.FileNames;
import gitagent.patch.PendingCommit;
import gitagent.text.Words;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a commit takes and what it leaves.
 *
 * @param adds the paths to stage first
 * @param only the paths to keep the commit to, where other files are staged; else empty
 * @param leftOut the changes that stay uncommitted, apart from skipped untracked ones
 */
record CommitChoice(
    PendingCommit content,
    List<String> adds,
    List<String> only,
    Untracked untracked,
    List<String> leftOut) {

  /** The given paths, or everything, or the index if anything is staged, or else everything. */
  static CommitChoice of(@Nullable List<String> paths, boolean all, Repo repo) {
    Status status = repo.status();
    if (!status.conflicts().isEmpty()) {
      throw new Failure(
          ErrorCode.CONFLICTS,
          "There are unresolved conflicts in " + Words.list(status.conflicts(), 10) + ".",
          "show_conflicts explains them, and resolve_conflict settles each one.");
    }
    if (paths != null && !paths.isEmpty()) {
      if (all) {
        throw new Failure(
            ErrorCode.INVALID_ARGUMENTS,
            "paths means only those, and all means everything.",
            "Give one or the other.");
      }
      return below(paths, repo);
    }
    if (!all && (!status.staged().isEmpty() || isMerging(repo))) {
      List<String> rest =
          Stream.concat(
                  RepoPath.names(status.unstaged()).stream(),
                  repo.shownStatus().untrackedNames().stream())
              .toList();
      return new CommitChoice(
          new PendingCommit(true, List.of()), List.of(), List.of(), Untracked.NONE, rest);
    }
    return below(List.of("."), repo);
  }

  /** What is staged and every edit to a tracked file, as for {@code git commit -a}. */
  static CommitChoice tracked(Repo repo) {
    Status status = repo.status();
    if (!status.conflicts().isEmpty()) {
      return of(null, false, repo);
    }
    List<String> edited = RepoPath.names(status.unstaged());
    return new CommitChoice(
        new PendingCommit(true, edited),
        List.of(),
        List.of(),
        Untracked.NONE,
        repo.shownStatus().untrackedNames());
  }

  static boolean isMerging(Repo repo) {
    return repo.operation().orElse(null) == Operation.MERGE;
  }

  private static CommitChoice below(List<String> paths, Repo repo) {
    Status status = repo.status();
    Untracked untracked = Untracked.below(paths, repo);
    Predicate<String> chosen =
        file -> paths.stream().anyMatch(path -> WorkPath.isWithin(file, path));
    List<String> files =
        Stream.concat(
                RepoPath.names(status.unstaged()).stream().filter(chosen),
                untracked.files().stream())
            .toList();
    List<String> staged = RepoPath.names(status.staged()).stream().filter(chosen).toList();
    // Git would take every untracked file below a folder, hidden or not.
    List<String> adds =
        untracked.hidesSome() && !untracked.files().isEmpty() ? files : holding(paths, files);
    List<String> changed = Stream.concat(files.stream(), staged.stream()).distinct().toList();
    List<String> used = holding(paths, changed);
    paths.stream().filter(path -> !used.contains(path)).forEach(path -> requireKnown(path, repo));
    Set<String> taken = new HashSet<>(untracked.skipped());
    List<String> leftOut =
        Stream.concat(
                status.changes().stream().map(Status.Change::name),
                repo.shownStatus().untrackedNames().stream())
            .filter(path -> !chosen.test(path) && !taken.contains(path))
            .filter(path -> !path.endsWith("/") || hasMoreThan(path, chosen, paths, repo))
            .distinct()
            .toList();
    if (staged.size() == status.staged().size()) {
      return new CommitChoice(new PendingCommit(true, files), adds, List.of(), untracked, leftOut);
    }
    if (isMerging(repo)) {
      throw new Failure(
          ErrorCode.OPERATION_IN_PROGRESS,
          "A merge is under way, and its commit must take all that is staged.",
          "Commit without paths, or leave the merge with abort_operation.");
    }
    return new CommitChoice(new PendingCommit(false, changed), adds, used, untracked, leftOut);
  }

  /** Whether an untracked folder holds files besides the chosen ones. */
  private static boolean hasMoreThan(
      String folder, Predicate<String> chosen, List<String> paths, Repo repo) {
    return paths.stream().noneMatch(path -> path.startsWith(folder))
        || !repo.untrackedFiles(List.of(folder)).stream().allMatch(chosen);
  }

  /** Git refuses a path that matches nothing. */
  private static List<String> holding(List<String> paths, List<String> files) {
    return paths.stream()
        .filter(path -> files.stream().anyMatch(file -> WorkPath.isWithin(file, path)))
        .toList();
  }

  /** A misspelt path must not give a commit of the others alone. */
  private static void requireKnown(String path, Repo repo) {
    if (!Files.exists(FileNames.typed(repo.root(), path), LinkOption.NOFOLLOW_LINKS)) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          "There is no file " + path + ".",
          "Give a path as git_status lists it.");
    }
    if (!path.equals(".")
        && repo.attempt(GitCommand.of("check-ignore", "-q", "--", "./" + path)).ok()) {
      throw new Failure(
          ErrorCode.NOT_ALLOWED,
          path + " is ignored by git.",
          "Take it out of .gitignore, or stage it with `git add -f`, if it belongs in the history.");
    }
  }

  Failure nothingToCommit() {
    String hint = String.join(" ", warnings());
    return new Failure(
        ErrorCode.NOTHING_TO_COMMIT,
        "There is nothing to commit" + (leftOut.isEmpty() ? "." : " among what was chosen."),
        hint.isEmpty() ? "Change a file first; git_status shows what git sees." : hint);
  }

  /** The command that stages what is not staged yet, if there is any. */
  Optional<GitCommand> staging() {
    if (adds.isEmpty()) {
      // Files that go in with no path named are the tracked ones.
      boolean tracked = content.index() && !content.files().isEmpty();
      return tracked ? Optional.of(GitCommand.of("add", "-u")) : Optional.empty();
    }
    List<String> pathspecs =
        Stream.concat(
                adds.stream().map(path -> ":(literal)" + path),
                untracked.skipped().stream().map(path -> ":(exclude,literal)" + path))
            .toList();
    GitCommand add =
        GitCommand.of("add", untracked.hidesSome() && untracked.files().isEmpty() ? "-u" : "-A");
    return Optional.of(
        pathspecs.size() <= 100
            ? add.with("--").with(pathspecs)
            : add.with("--pathspec-from-file=-", "--pathspec-file-nul")
                .input(String.join("\0", pathspecs)));
  }

  List<String> allLeftOut() {
    return Stream.concat(leftOut.stream(), untracked.skipped().stream()).toList();
  }

  List<String> warnings() {
    List<String> warnings = new ArrayList<>(untracked.warnings());
    if (!leftOut.isEmpty()) {
      warnings.add("Left out of the commit: " + Words.list(leftOut, 10) + ".");
    }
    return warnings;
  }
}
