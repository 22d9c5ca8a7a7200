package gitagent.tools.commit;

import gitagent.error.Failure;
import gitagent.git.GitWriter;
import gitagent.git.ScratchIndex;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import java.util.function.Supplier;

/** Puts the index back if staging was only a means to a commit that was never made. */
public final class IndexRollback {
  private IndexRollback() {}

  public static String around(GitWriter git, Supplier<String> committing) {
    git.awaitIndex();
    Optional<String> head = git.repo().resolve("HEAD");
    try (ScratchIndex before = ScratchIndex.copyOf(git.repo())) {
      try {
        return committing.get();
      } catch (Failure failure) {
        GitWriter after = git.uninterruptible();
        if (after.repo().resolve("HEAD").equals(head)) {
          restore(before.file(), after);
        }
        throw failure;
      }
    }
  }

  /** Through git's own lock file, so that no other git sees half an index. */
  private static void restore(Path saved, GitWriter git) {
    git.awaitIndex();
    Path index = git.repo().layout().gitDir().resolve("index");
    try {
      if (!Files.exists(saved)) {
        Files.deleteIfExists(index);
      } else if (!Files.exists(index) || Files.mismatch(saved, index) >= 0) {
        Path lock =
            Files.copy(
                saved, index.resolveSibling("index.lock"), StandardCopyOption.COPY_ATTRIBUTES);
        Files.move(lock, index, StandardCopyOption.ATOMIC_MOVE);
      }
    } catch (IOException e) {
      throw Failure.io("put the index back after the failed commit", e);
    }
  }
}
