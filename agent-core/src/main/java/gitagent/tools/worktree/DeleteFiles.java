package gitagent.tools.worktree;

import gitagent.contract.Action;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.host.Disk;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Deletes exactly these files, and the directories that this empties. {@code git clean} would look
 * for itself, and take files that appeared after the preview.
 */
public record DeleteFiles(List<RepoPath> files) implements Action {
  @Override
  public List<String> commands() {
    String named =
        files.stream()
            .limit(10)
            .map(file -> GitCommand.quote(file.toString()))
            .collect(Collectors.joining(" "));
    return files.isEmpty()
        ? List.of()
        : List.of("rm -- " + named + (files.size() > 10 ? " ..." : ""));
  }

  @Override
  public String apply(GitWriter git) {
    Repo repo = git.repo();
    for (RepoPath file : files) {
      Path path = file.in(repo.root());
      try {
        // A file that is missing from a shadow must fail the step, so that the rehearsal fetches
        // it.
        if (!Disk.delete(path)) {
          throw new NoSuchFileException(path.toString());
        }
        deleteEmptyParents(path, repo.root().resolve(repo.layout().prefix()));
      } catch (IOException e) {
        throw Failure.io("delete " + file, e);
      }
    }
    return "";
  }

  /** The directory that the person stands in stays, and so does all above it. */
  private static void deleteEmptyParents(Path file, Path standing) throws IOException {
    for (Path parent = file.getParent();
        parent != null && !standing.startsWith(parent);
        parent = parent.getParent()) {
      try {
        Files.deleteIfExists(parent);
      } catch (DirectoryNotEmptyException inUse) {
        return;
      }
    }
  }
}
