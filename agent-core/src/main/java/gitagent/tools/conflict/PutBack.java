package gitagent.tools.conflict;

import gitagent.contract.Action;
import gitagent.error.Failure;
import gitagent.git.Blob;
import gitagent.git.Blobs;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.Repo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Gives paths these contents in the index and the work tree. A path with none is removed. */
record PutBack(List<String> paths, Map<String, Blob> contents) implements Action {
  @Override
  public List<String> commands() {
    return List.of("git update-index --index-info", "git checkout-index -f -u --stdin");
  }

  @Override
  public String apply(GitWriter git) {
    Repo repo = git.repo();
    git.run(Blobs.setInIndex(repo, paths, contents::get));
    for (String path : paths) {
      if (!contents.containsKey(path)) {
        remove(repo.root(), repo.root().resolve(path));
      }
    }
    List<String> kept = paths.stream().filter(contents::containsKey).toList();
    return git.run(
        GitCommand.of("checkout-index", "-f", "-u", "-z", "--stdin").input(Blobs.separated(kept)));
  }

  /** Removes a file and, as git does, the directories that this leaves empty. */
  private static void remove(Path root, Path file) {
    try {
      if (Files.isDirectory(file, LinkOption.NOFOLLOW_LINKS) || !Files.deleteIfExists(file)) {
        return;
      }
    } catch (IOException e) {
      throw Failure.io("remove " + file, e);
    }
    Path above = file.getParent();
    while (above != null
        && !above.equals(root)
        && Files.isDirectory(above, LinkOption.NOFOLLOW_LINKS)
        && above.toFile().delete()) {
      above = above.getParent();
    }
  }
}
