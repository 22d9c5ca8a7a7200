package gitagent.loss;

import gitagent.diff.PathSet;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.tool.Loss;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The files outside the index that lie where git is about to write. A switch or merge stops at the
 * untracked ones and overwrites the ignored ones without a word; a hard reset overwrites both.
 */
public record InTheWay(List<String> untracked, List<String> ignored) {
  /** For checking out a commit over the index, as a hard reset does. */
  public static InTheWay ofCommit(Repo repo, String commit) {
    return ofNames(repo, GitCommand.of("diff-index", "--cached", "--diff-filter=D"), commit);
  }

  /** For going from one commit's files to another's, as a switch does. */
  public static InTheWay between(Repo repo, String from, String to) {
    return ofNames(repo, GitCommand.of("diff-tree", "-r", "--diff-filter=A"), from, to);
  }

  private static InTheWay ofNames(Repo repo, GitCommand diff, String... trees) {
    List<String> incoming = new ArrayList<>();
    GitCommand names =
        diff.with("-z", "--name-only", "--no-renames", "--ignore-submodules=all")
            .with(trees)
            .with("--");
    repo.each(names, path -> obstacle(repo, path).ifPresent(there -> incoming.add(path)));
    return of(repo, incoming);
  }

  /** For writing files at these paths. */
  public static InTheWay of(Repo repo, Collection<String> incoming) {
    List<String> taken = new ArrayList<>();
    incoming.forEach(path -> obstacle(repo, path).ifPresent(taken::add));
    if (!taken.isEmpty()) {
      // An edited file is in the index, which spares asking git about it.
      Set<String> edited = new HashSet<>();
      repo.status().changes().stream()
          .filter(change -> change.worktree() == 'M' && !change.submodule())
          .forEach(change -> edited.add(change.path()));
      taken.removeAll(edited);
    }
    if (taken.isEmpty()) {
      return new InTheWay(List.of(), List.of());
    }
    PathSet places = new PathSet(taken);
    return new InTheWay(others(repo, places, false), others(repo, places, true));
  }

  /** What is at a path now, or the file that stands where one of its directories must go. */
  public static Optional<String> obstacle(Repo repo, String path) {
    for (int end = path.indexOf('/'); end > 0; end = path.indexOf('/', end + 1)) {
      Path parent = repo.root().resolve(path.substring(0, end));
      if (!Files.isDirectory(parent, LinkOption.NOFOLLOW_LINKS)) {
        return Optional.of(path.substring(0, end))
            .filter(p -> Files.exists(parent, LinkOption.NOFOLLOW_LINKS));
      }
    }
    return Optional.of(path)
        .filter(p -> Files.exists(repo.root().resolve(p), LinkOption.NOFOLLOW_LINKS));
  }

  /** Fails if git would have to remove a nested repository, which no snapshot holds. */
  public List<Loss> losses(Repo repo) {
    Stream.concat(untracked.stream(), ignored.stream())
        .filter(path -> path.endsWith("/"))
        .findFirst()
        .ifPresent(
            nested -> {
              throw new Failure(
                  ErrorCode.NOT_ALLOWED,
                  nested
                      + " is a repository of its own, and git would remove it to write a file there.",
                  "Move it elsewhere first.");
            });
    return Stream.concat(
            Losses.files(repo, "untracked", untracked).stream(),
            Losses.files(repo, "ignored", ignored).stream())
        .toList();
  }

  private static List<String> others(Repo repo, PathSet places, boolean ignored) {
    List<String> files = new ArrayList<>();
    GitCommand list =
        GitCommand.of("ls-files", "-z", "--others", "--exclude-standard")
            .withIf(ignored, "--ignored");
    repo.each(
        places.narrow(list),
        path -> {
          if (places.covers(path)) {
            files.add(path);
          }
        });
    return files;
  }
}
