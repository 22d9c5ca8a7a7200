package gitagent.rehearsal;

import gitagent.git.Layout;
import gitagent.host.Disk;
import gitagent.host.Janitor;
import gitagent.host.Platform;
import gitagent.worktree.PrivateFiles;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** The temporary directory that holds a shadow. It goes away however this process ends. */
public final class ShadowDirectory implements AutoCloseable {
  private static final String PREFIX = "git-agent-";

  private final Path path;
  private final Janitor janitor;

  public ShadowDirectory(Path temporary) throws IOException {
    removeAbandoned(temporary);
    path =
        Files.createTempDirectory(temporary, PREFIX + ProcessHandle.current().pid() + "-")
            .toRealPath();
    janitor = new Janitor(Platform.CURRENT, path);
  }

  /**
   * One on a disk that treats case as the repository's does. On another, a rehearsal would miss a
   * file that git overwrites under another spelling, or take two files for one.
   */
  public static ShadowDirectory like(Layout layout) throws IOException {
    ShadowDirectory usual = new ShadowDirectory(layout.temporary());
    if (Disk.foldsCase(usual.path) == Disk.foldsCase(layout.root().resolve(".git"))) {
      return usual;
    }
    usual.close();
    return new ShadowDirectory(PrivateFiles.directory(layout.agentDir().resolve("shadows")));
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
      Disk.delete(entry);
      return true;
    } catch (IOException stays) {
      return false;
    }
  }

  @Override
  public void close() {
    janitor.dismiss(remove(path));
  }
}
