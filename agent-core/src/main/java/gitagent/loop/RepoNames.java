package gitagent.loop;

import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.host.FileNames;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.util.function.Predicate;

/** Tells whether a typed word names a file, branch or tag, and so says nothing of the language. */
record RepoNames(Repo repo) implements Predicate<String> {
  @Override
  public boolean test(String word) {
    try {
      return repo.refs().keySet().stream().anyMatch(ref -> ref.endsWith("/" + word))
          || Files.exists(FileNames.typed(repo.environment().directory(), word))
          || Files.exists(FileNames.typed(repo.root(), word));
    } catch (Failure | InvalidPathException unreadable) {
      // The request itself reports what is wrong with the repository or the word.
      return false;
    }
  }
}
