package gitagent.journal.checkpoint;

import gitagent.host.Disk;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What the file system tells of a path without reading it.
 *
 * @param token differs after any change to the file; empty if the file is so fresh that a second
 *     change could go unnoticed
 */
record FileStamp(boolean directory, long size, String token) {

  /** File times advance in ticks: a few milliseconds, or up to two seconds on older systems. */
  private static final long FINE_TICK_MILLIS = 15;

  private static final long COARSE_TICK_MILLIS = 2_000;

  /** Null if nothing can be found there. */
  static @Nullable FileStamp of(Path file) throws IOException {
    try {
      Disk.Inode stat = Disk.inode(file);
      return of(stat.directory(), stat.size(), stat.mode(), stat.number(), stat.changed());
    } catch (NoSuchFileException | AccessDeniedException unreachable) {
      return null;
    } catch (FileSystemException e) {
      if (Files.isDirectory(Objects.requireNonNull(file.getParent()))) {
        throw e;
      }
      return null;
    }
  }

  private static FileStamp of(boolean directory, long size, int mode, long inode, FileTime time) {
    if (directory) {
      return new FileStamp(true, 0, Integer.toString(mode));
    }
    long nanos = time.to(TimeUnit.NANOSECONDS);
    long tick = nanos % 1_000_000_000 == 0 ? COARSE_TICK_MILLIS : FINE_TICK_MILLIS;
    boolean fresh = Math.abs(System.currentTimeMillis() - time.toMillis()) < tick;
    return new FileStamp(false, size, fresh ? "" : mode + ":" + size + ":" + inode + ":" + nanos);
  }
}
