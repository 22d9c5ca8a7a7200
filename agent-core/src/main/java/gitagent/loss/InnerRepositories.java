package gitagent.loss;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Blobs;
import gitagent.git.Repo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Git removes a checked-out submodule, edits and all, to put a file in its place. */
public final class InnerRepositories {
  private InnerRepositories() {}

  /** Fails if one of these trees has a file where a written path now holds a repository. */
  public static void requireKept(Repo repo, Collection<String> written, List<String> trees) {
    Set<String> directories = new TreeSet<>(written);
    directories.removeIf(
        path -> !Files.isDirectory(repo.root().resolve(path), LinkOption.NOFOLLOW_LINKS));
    for (String tree : directories.isEmpty() ? List.<String>of() : trees) {
      Blobs.inTree(repo, tree, directories)
          .forEach(
              (path, blob) -> {
                if (!blob.isSubmodule()) {
                  requireNoneIn(repo, path);
                }
              });
    }
  }

  private static void requireNoneIn(Repo repo, String directory) {
    try (Stream<Path> below = Files.walk(repo.root().resolve(directory))) {
      Path found = below.filter(file -> file.endsWith(".git")).findFirst().orElse(null);
      if (found != null) {
        throw new Failure(
            ErrorCode.NOT_ALLOWED,
            "A file would replace the submodule or nested repository in "
                + repo.root().relativize(found.resolve("..").normalize())
                + ", and undo could not bring that back.",
            "Move it elsewhere first, or run `git submodule deinit` once its work is committed.");
      }
    } catch (IOException e) {
      throw Failure.io("look into " + directory, e);
    }
  }
}
