package gitagent.patch;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The diff between two versions of a file that git does not hold. */
public final class FileDiff {
  private static final int MOST_DIFF_BYTES = 500_000;

  private FileDiff() {}

  /** A unified diff between two texts of a file. */
  public static String of(Repo repo, String path, String before, String after) {
    try (Scratch scratch = new Scratch(repo)) {
      Path old = Files.writeString(scratch.file("before"), before);
      Path fresh = Files.write(scratch.file("after"), after.getBytes(UTF_8));
      return of(repo, path, old, fresh);
    } catch (IOException e) {
      throw Failure.io("write a temporary file", e);
    }
  }

  /** The start of a unified diff between two versions of a file. */
  public static String of(Repo repo, String path, Path old, Path fresh) {
    GitCommand command =
        GitCommand.of("diff", "--no-index", "--", old.toString(), fresh.toString());
    byte[] bytes = repo.stream(command, out -> out.readNBytes(MOST_DIFF_BYTES)).out();
    String diff = new String(bytes, UTF_8);
    if (bytes.length == MOST_DIFF_BYTES) {
      diff = diff.substring(0, diff.lastIndexOf('\n') + 1) + "… (the rest is not shown)\n";
    }
    int hunks = diff.indexOf("\n@@ ");
    return hunks < 0
        ? ""
        : "diff --git a/%1$s b/%1$s\n--- a/%1$s\n+++ b/%1$s".formatted(path)
            + diff.substring(hunks).replace("\r\n", "\n");
  }
}
