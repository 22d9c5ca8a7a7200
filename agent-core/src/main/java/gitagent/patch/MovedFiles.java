package gitagent.patch;

import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.Scratch;
import gitagent.git.ScratchIndex;
import gitagent.git.ScratchObjects;
import java.util.List;

/**
 * A throw-away index in which git can see that files were moved on disk. It holds only the deleted
 * files, and the new ones as if they had been added with {@code git add -N}.
 */
final class MovedFiles implements AutoCloseable {
  private final ScratchObjects objects;
  private final ScratchIndex index;

  MovedFiles(Repo repo, List<String> deleted, List<String> added) {
    objects = new ScratchObjects(repo);
    index = new ScratchIndex(view(), new Scratch(repo));
    try {
      String entries = repo.text(GitCommand.of("ls-files", "-z", "--stage").paths(deleted));
      view().text(on(GitCommand.of("update-index", "-z", "--index-info").input(entries)));
      if (!added.isEmpty()) {
        view()
            .text(
                on(
                    GitCommand.of("add", "--intent-to-add", "--force", "--sparse")
                        .manyPaths(added)));
      }
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /** The repository in which to run commands on this index. */
  Repo view() {
    return objects.view();
  }

  GitCommand on(GitCommand command) {
    return index.unnoticed(command);
  }

  @Override
  public void close() {
    index.close();
    objects.close();
  }
}
