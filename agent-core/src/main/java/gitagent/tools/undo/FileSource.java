package gitagent.tools.undo;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.Status;
import gitagent.host.FileNames;
import gitagent.text.Words;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a file or directory can be restored from.
 *
 * @param commit null for the index
 */
record FileSource(String path, @Nullable Commit commit) {
  /** Git's usual walk skips a merged side branch, and what a merge itself deletes. */
  private static final GitCommand DELETIONS =
      GitCommand.of(
          "log",
          "--full-history",
          "--diff-merges=separate",
          "--no-follow",
          "--no-renames",
          "--diff-filter=D");

  /** The version in a commit. */
  static FileSource in(Repo repo, String given, String ref) {
    Commit commit = repo.commit(ref);
    for (String path : meanings(repo, given)) {
      if (has(repo, commit.hash(), path)) {
        return new FileSource(path, commit);
      }
    }
    Optional<Commit> last = lastWith(repo, commit.hash(), given);
    Optional<String> named =
        last.isPresent() ? Optional.empty() : byName(repo, commit.hash(), given);
    return new FileSource(
        named.orElseThrow(
            () ->
                new Failure(
                    ErrorCode.NOT_FOUND,
                    commit.oneLine() + " does not have " + given + ".",
                    last.map(
                            had ->
                                "It was deleted by then. "
                                    + had.oneLine()
                                    + " has its last version.")
                        .orElse(
                            "Check the path. Without ref, a deleted file's last version is found."))),
        commit);
  }

  /** The one file of a commit with this name. A name that is a path on the disk means only that. */
  private static Optional<String> byName(Repo repo, String commit, String name) {
    List<String> found = new ArrayList<>();
    if (!Files.exists(FileNames.typed(repo.root(), name), LinkOption.NOFOLLOW_LINKS)) {
      repo.each(
          GitCommand.of("ls-tree", "-r", "-z", "--name-only", commit),
          path -> {
            if (path.endsWith("/" + name)) {
              found.add(path);
            }
          });
    }
    return only(found, "files", name);
  }

  private static Optional<String> only(List<String> found, String kind, String name) {
    if (found.size() > 1) {
      throw new Failure(
          ErrorCode.AMBIGUOUS,
          "Several " + kind + " are called " + name + ".",
          "Say which: " + Words.list(found, 10) + ".");
    }
    return found.stream().findFirst();
  }

  /** HEAD's version or, for what has been deleted, the last one that git has. */
  static FileSource latest(Repo repo, String given) {
    for (String path : meanings(repo, given)) {
      if (!Files.exists(FileNames.typed(repo.root(), path), LinkOption.NOFOLLOW_LINKS)
          && !repo.records(GitCommand.of("ls-files", "-z").paths(List.of(path))).isEmpty()) {
        return new FileSource(path, null);
      }
      String head = repo.require("HEAD");
      Optional<Commit> commit =
          has(repo, head, path) ? Optional.of(repo.commit(head)) : lastWith(repo, head, path);
      if (commit.isPresent()) {
        return new FileSource(path, commit.get());
      }
    }
    return latestByName(repo, given);
  }

  /** People remember a deleted file's name sooner than its directory. */
  private static FileSource latestByName(Repo repo, String name) {
    GitCommand deleted = DELETIONS.with("-z", "--format=", "--name-only", "HEAD", "--");
    String pattern = ":(glob)**/" + name.replaceAll("[*?\\[\\\\]", "\\\\$0");
    List<String> found =
        Stream.concat(
                repo.status().changes().stream()
                    .filter(change -> change.index() == 'D' || change.worktree() == 'D')
                    .map(Status.Change::name),
                repo.records(deleted.with(pattern)).stream())
            .filter(path -> path.endsWith("/" + name))
            .filter(
                path ->
                    !Files.exists(FileNames.typed(repo.root(), path), LinkOption.NOFOLLOW_LINKS))
            .distinct()
            .toList();
    String path =
        only(found, "deleted files", name)
            .or(() -> byName(repo, "HEAD", name))
            .orElseThrow(
                () ->
                    new Failure(
                        ErrorCode.NOT_FOUND,
                        "No commit of this branch has had " + name + ".",
                        "If another branch has it, give that as ref. find_lost_work looks for files that were never committed."));
    return latest(repo, path);
  }

  /** A name that is not on the disk may be meant from the working directory or from the root. */
  private static List<String> meanings(Repo repo, String path) {
    return Files.exists(FileNames.typed(repo.root(), path), LinkOption.NOFOLLOW_LINKS)
        ? List.of(path)
        : Stream.of(path, repo.layout().prefix() + path).distinct().toList();
  }

  static boolean has(Repo repo, String commit, String path) {
    return repo.verify(commit + ":" + (path.equals(".") ? "" : path)).isPresent();
  }

  /**
   * The commit with the newest version of a deleted path. Each side of a merge may have had its
   * own, and a branch that was merged late still has an old one, so the last deletion alone cannot
   * tell.
   */
  private static Optional<Commit> lastWith(Repo repo, String tip, String path) {
    List<String> paths = List.of(path);
    List<String> before =
        repo.records(DELETIONS.with("-z", "--no-patch", "--format=%P", tip).paths(paths)).stream()
            .map(parents -> List.of(parents.split(" ")))
            // Of equal versions, that before a plain deletion is the one to name.
            .sorted(Comparator.comparingInt(List::size))
            .flatMap(List::stream)
            .distinct()
            .toList();
    if (before.isEmpty()) {
      return Optional.empty();
    }
    GitCommand changes =
        GitCommand.of("rev-list", "--date-order", "--stdin")
            .paths(paths)
            .revisions(before, List.of());
    return repo.text(changes)
        .lines()
        .filter(commit -> has(repo, commit, path))
        .findFirst()
        .map(
            newest -> {
              Optional<String> version = repo.verify(newest + ":" + path);
              return before.stream()
                  .filter(commit -> repo.verify(commit + ":" + path).equals(version))
                  .findFirst()
                  .orElse(newest);
            })
        .map(repo::commit);
  }
}
