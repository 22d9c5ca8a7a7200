package gitagent.host;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A process that removes a directory if this one is killed. Windows has none. */
public final class Janitor {
  /**
   * Waits on a pipe that only this process writes to. If that closes unannounced, we were killed.
   * The second removal takes what a git that outlived us has written since.
   */
  private static final String SCRIPT =
      "trap '' INT TERM HUP; read -r closed || { rm -rf -- \"$1\"; sleep 1; rm -rf -- \"$1\"; }";

  private final @Nullable Process process;

  public Janitor(Platform platform, Path directory) throws IOException {
    process =
        platform == Platform.WINDOWS
            ? null
            : new ProcessBuilder("/bin/sh", "-c", SCRIPT, "sh", directory.toString())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
  }

  /** Ends it. Unless the directory is gone, it first tries to remove that. */
  public void dismiss(boolean gone) {
    if (process != null) {
      try (OutputStream pipe = process.getOutputStream()) {
        if (gone) {
          pipe.write('\n');
        }
      } catch (IOException died) {
        // The next rehearsal removes whatever is left.
      }
    }
  }
}
