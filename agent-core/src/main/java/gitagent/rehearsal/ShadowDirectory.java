package gitagent.rehearsal;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.worktree.WorkTree;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The temporary directory that holds a shadow. It goes away however this process ends. */
public final class ShadowDirectory implements AutoCloseable {
  private static final String PREFIX = "git-agent-";

  /**
   * Waits on a pipe that only this process writes to. If that closes unannounced, we were killed.
   * The second removal takes what a git that outlived us has written since.
   */
  private static final String JANITOR =
      "trap '' INT TERM HUP; read -r closed || { rm -rf -- \"$1\"; sleep 1; rm -rf -- \"$1\"; }";

  private final Path path;
  private final @Nullable Process janitor;

  public ShadowDirectory(Path temporary) throws IOException {
    removeAbandoned(temporary);
    path =
        Files.createTempDirectory(temporary, PREFIX + ProcessHandle.current().pid() + "-")
            .toRealPath();
    janitor =
        WorkTree.POSIX
            ? new ProcessBuilder("/bin/sh", "-c", JANITOR, "sh", path.toString())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start()
            : null;
  }

  public Path path() {
    return path;
  }

  /** Removes the shadows whose process died together with its janitor, as in a power cut. */
  private static void removeAbandoned(Path temporary) throws IOException {
    try (DirectoryStream<Path> all =
        Files.newDirectoryStream(
            temporary, entry -> String.valueOf(entry.getFileName()).startsWith(PREFIX))) {
      for (Path other : all) {
        String[] name =
            String.valueOf(other.getFileName()).substring(PREFIX.length()).split("-", -1);
        if (name.length == 2
            && name[0].matches("\\d{1,10}")
            && name[1].matches("\\d+")
            && ProcessHandle.of(Long.parseLong(name[0])).isEmpty()) {
          remove(other);
        }
      }
    }
  }

  /** Gives whether it is gone. What belongs to another user stays. */
  private static boolean remove(Path entry) {
    try {
      if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
        try (DirectoryStream<Path> inner = Files.newDirectoryStream(entry)) {
          inner.forEach(ShadowDirectory::remove);
        }
      }
      Files.deleteIfExists(entry);
      return true;
    } catch (IOException stays) {
      return false;
    }
  }

  @Override
  public void close() {
    boolean gone = remove(path);
    if (janitor != null) {
      try (OutputStream pipe = janitor.getOutputStream()) {
        pipe.write((gone ? "\n" : "").getBytes(UTF_8));
      } catch (IOException janitorDied) {
        // The next rehearsal removes whatever is left.
      }
    }
  }
}
