package gitagent.git;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The least that git takes for a repository, for where one only has to seem to be there. */
public final class BareRepository {
  private BareRepository() {}

  /**
   * Makes one without starting git.
   *
   * @param head the id that HEAD is detached at; null for a branch with no commit
   */
  public static void create(Path gitDir, ObjectFormat format, @Nullable String head)
      throws IOException {
    Files.createDirectories(gitDir.resolve("refs"));
    Files.createDirectories(gitDir.resolve("objects"));
    Files.writeString(
        gitDir.resolve("HEAD"), Objects.requireNonNullElse(head, "ref: refs/heads/main") + "\n");
    Files.writeString(
        gitDir.resolve("config"),
        format == ObjectFormat.SHA1
            ? ""
            : "[core]\nrepositoryFormatVersion = 1\n[extensions]\nobjectFormat = sha256\n");
  }
}
