package gitagent.git;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.zip.DeflaterOutputStream;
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

  /** Git knows the empty tree by heart, but newer versions want it stored to replace another. */
  public static void storeEmptyTree(Path gitDir, ObjectFormat format) throws IOException {
    String id = format.emptyTree().hex();
    Path directory = Files.createDirectories(gitDir.resolve("objects").resolve(id.substring(0, 2)));
    try (OutputStream out =
        new DeflaterOutputStream(Files.newOutputStream(directory.resolve(id.substring(2))))) {
      out.write("tree 0\0".getBytes(US_ASCII));
    }
  }
}
