package gitagent.host;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/** Permissions, as in {@code rw-r--r--}. Where a system has none they are empty, and not set. */
public final class FileModes {
  private FileModes() {}

  static boolean existAt(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  /** What is at a path, with its permissions, in one call. It does not follow a link. */
  public static BasicFileAttributes stat(Path path) throws IOException {
    Class<? extends BasicFileAttributes> type =
        existAt(path) ? PosixFileAttributes.class : BasicFileAttributes.class;
    return Files.readAttributes(path, type, LinkOption.NOFOLLOW_LINKS);
  }

  /** Those in a {@link #stat}. */
  public static String of(BasicFileAttributes stat) {
    return stat instanceof PosixFileAttributes posix
        ? PosixFilePermissions.toString(posix.permissions())
        : "";
  }

  public static void set(Path path, String mode) throws IOException {
    if (!mode.isEmpty() && existAt(path)) {
      Set<PosixFilePermission> permissions = PosixFilePermissions.fromString(mode);
      if (!Files.getPosixFilePermissions(path).equals(permissions)) {
        Files.setPosixFilePermissions(path, permissions);
      }
    }
  }

  public static void copy(Path from, Path to) throws IOException {
    if (existAt(from)) {
      Files.setPosixFilePermissions(to, Files.getPosixFilePermissions(from));
    }
  }

  /** For a file or directory that must have them from its first moment. */
  public static FileAttribute<?>[] atCreation(Path path, String mode) {
    return existAt(path)
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode))
        }
        : new FileAttribute<?>[0];
  }

  /** Whether it has the executable bit. Java on Windows would say so of every file. */
  public static boolean isExecutable(Path file) {
    return existAt(file) && Files.isExecutable(file);
  }

  /** Lets whoever may read a file run it. */
  public static void makeExecutable(Path file) throws IOException {
    set(file, of(stat(file)).replaceAll("(r.).", "$1x"));
  }
}
