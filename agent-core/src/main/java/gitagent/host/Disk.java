package gitagent.host;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.DosFileAttributeView;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The operations on files that do not work alike on every system. */
public final class Disk {
  private static final int TYPE_BITS = 0xF000;
  private static final int DIRECTORY = 0x4000;

  private Disk() {}

  /** What tells that a file has changed. Windows gives no mode or inode, so both are 0 there. */
  public record Inode(boolean directory, long size, int mode, long number, FileTime changed) {}

  public static Inode inode(Path file) throws IOException {
    if (!FileModes.existAt(file)) {
      BasicFileAttributes stat = FileModes.stat(file);
      return new Inode(stat.isDirectory(), stat.size(), 0, 0, stat.lastModifiedTime());
    }
    // Unlike the time of writing, the time of change cannot be set back, as `cp -p` does.
    Map<String, Object> stat =
        Files.readAttributes(file, "unix:mode,size,ino,ctime", LinkOption.NOFOLLOW_LINKS);
    int mode = (Integer) Objects.requireNonNull(stat.get("mode"));
    return new Inode(
        (mode & TYPE_BITS) == DIRECTORY,
        (Long) Objects.requireNonNull(stat.get("size")),
        mode,
        (Long) Objects.requireNonNull(stat.get("ino")),
        (FileTime) Objects.requireNonNull(stat.get("ctime")));
  }

  /** Deletes a file even if it is read-only, as git's objects are. Gives whether it was there. */
  public static boolean delete(Path path) throws IOException {
    try {
      return Files.deleteIfExists(path);
    } catch (AccessDeniedException denied) {
      unprotect(path, denied);
      return Files.deleteIfExists(path);
    }
  }

  /** Moves a file over another, even a read-only one, in one step if both are on one disk. */
  public static void replace(Path from, Path to) throws IOException {
    try {
      move(from, to);
    } catch (AccessDeniedException denied) {
      unprotect(to, denied);
      move(from, to);
    }
  }

  private static void move(Path from, Path to) throws IOException {
    try {
      Files.move(from, to, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
    } catch (AtomicMoveNotSupportedException otherDisk) {
      Files.move(from, to, StandardCopyOption.REPLACE_EXISTING);
    }
  }

  /** Only on Windows does a file's own flag keep it from being removed. */
  private static void unprotect(Path path, AccessDeniedException denied) throws IOException {
    DosFileAttributeView flags =
        Files.getFileAttributeView(path, DosFileAttributeView.class, LinkOption.NOFOLLOW_LINKS);
    if (FileModes.existAt(path)
        || flags == null
        || !Files.exists(path, LinkOption.NOFOLLOW_LINKS)
        || !flags.readAttributes().isReadOnly()) {
      throw denied;
    }
    flags.setReadOnly(false);
  }

  /** Whether the disk that holds this entry, which has a small letter in its name, folds case. */
  public static boolean foldsCase(Path entry) throws IOException {
    Path upper = entry.resolveSibling(String.valueOf(entry.getFileName()).toUpperCase(Locale.ROOT));
    return Files.exists(upper) && Files.isSameFile(entry, upper);
  }

  /** Gives a file this spelling of its name, if it answers to it and is listed under another. */
  public static void respell(Path path) throws IOException {
    if (!Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
      return;
    }
    String name = String.valueOf(path.getFileName());
    String folded = FileNames.folded(name);
    List<Path> alike;
    try (Stream<Path> entries = Files.list(Objects.requireNonNull(path.getParent()))) {
      alike =
          entries
              .filter(entry -> FileNames.folded(String.valueOf(entry.getFileName())).equals(folded))
              .toList();
    }
    if (alike.size() == 1 && !String.valueOf(alike.get(0).getFileName()).equals(name)) {
      // Some systems do nothing when both names are one file, so it goes by way of a third.
      Path between = path.resolveSibling("git-agent-respelled-" + ProcessHandle.current().pid());
      try {
        Files.move(alike.get(0), between);
      } catch (FileSystemException inUse) {
        // Windows renames nothing that a program has open. The file is whole, so it stays as it is.
        return;
      }
      Files.move(between, path);
    }
  }

  /** Makes the names in a directory durable. Windows neither can nor needs to. */
  public static void sync(Path directory) throws IOException {
    if (FileModes.existAt(directory)) {
      try (FileChannel channel = FileChannel.open(directory)) {
        channel.force(true);
      }
    }
  }

  /** Makes a symbolic link with exactly this target. */
  public static void link(
      Path path, String target, Environment environment, Cancellation cancellation)
      throws IOException {
    Path parsed = path.getFileSystem().getPath(target);
    // Java would tidy "dir/", and on macOS decompose "é", and git would see another link.
    boolean altered =
        !parsed.toString().equals(target)
            || (Platform.CURRENT == Platform.MACOS && target.chars().anyMatch(c -> c >= 0x80));
    if (!altered || FileNames.areWindows(path)) {
      Files.createSymbolicLink(path, parsed);
      return;
    }
    Exit<String> made =
        new Program(
                List.of("ln", "-s", "--", target, path.toString()),
                Objects.requireNonNull(path.getParent()),
                environment.variables(),
                Duration.ofMinutes(1))
            .run(null, cancellation);
    if (!made.ok()) {
      throw new IOException(made.err().strip());
    }
  }
}
