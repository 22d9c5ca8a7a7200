package gitagent.tools.undo;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.Status;
import gitagent.text.Words;
import java.nio.file.Files;
import java.nio.file.LinkOption;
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
  /** The version in a commit. */
  static FileSource in(Repo repo, String given, String ref) {
    Commit commit = repo.commit(ref);
    for (String path : meanings(repo, given)) {
      if (has(repo, commit.hash(), path)) {
        return new FileSource(path, commit);
      }
    }
    throw new Failure(
        ErrorCode.NOT_FOUND,
        commit.oneLine() + " does not have " + given + ".",
        lastWith(repo, commit.hash(), given)
            .map(last -> "It was deleted by then. " + last.oneLine() + " has its last version.")
            .orElse("Check the path. Without ref, a deleted file's last version is found."));
  }

  /** HEAD's version or, for what has been deleted, the last one that git has. */
  static FileSource latest(Repo repo, String given) {
    for (String path : meanings(repo, given)) {
      if (!Files.exists(repo.root().resolve(path), LinkOption.NOFOLLOW_LINKS)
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
    GitCommand deleted =
        GitCommand.of(
            "log",
            "-z",
            "--format=",
            "--name-only",
            "--no-renames",
            "--diff-filter=D",
            "HEAD",
            "--");
    String pattern = ":(glob)**/" + name.replaceAll("[*?\\[\\\\]", "\\\\$0");
    List<String> found =
        Stream.concat(
                repo.status().changes().stream()
                    .filter(change -> change.index() == 'D' || change.worktree() == 'D')
                    .map(Status.Change::name),
                repo.records(deleted.with(pattern)).stream())
            .filter(path -> path.endsWith("/" + name))
            .filter(path -> !Files.exists(repo.root().resolve(path), LinkOption.NOFOLLOW_LINKS))
            .distinct()
            .toList();
    if (found.size() > 1) {
      throw new Failure(
          ErrorCode.AMBIGUOUS,
          "Several deleted files are called " + name + ".",
          "Say which: " + Words.list(found, 10) + ".");
    } else if (found.isEmpty()) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          "No commit of this branch has had " + name + ".",
          "If another branch has it, give that as ref. find_lost_work looks for files that were never committed.");
    }
    return latest(repo, found.get(0));
  }

  /** A name that is not on the disk may be meant from the working directory or from the root. */
  private static List<String> meanings(Repo repo, String path) {
    return Files.exists(repo.root().resolve(path), LinkOption.NOFOLLOW_LINKS)
        ? List.of(path)
        : Stream.of(path, repo.layout().prefix() + path).distinct().toList();
  }

  static boolean has(Repo repo, String commit, String path) {
    return repo.verify(commit + ":" + (path.equals(".") ? "" : path)).isPresent();
  }

  /** The parent of the commit that deleted a path. Git's usual walk skips a merged side branch. */
  private static Optional<Commit> lastWith(Repo repo, String tip, String path) {
    return Stream.of(
            GitCommand.of("-1", tip),
            GitCommand.of("-1", "--full-history", "--no-renames", "--diff-filter=D", tip))
        .flatMap(walk -> repo.log(walk.paths(List.of(path)).args()).stream())
        .flatMap(commit -> commit.parents().stream())
        .filter(parent -> has(repo, parent, path))
        .findFirst()
        .map(repo::commit);
  }
}
