package gitagent.worktree;

import gitagent.git.ObjectFormat;
import gitagent.git.ObjectId;
import gitagent.git.RepoPath;
import gitagent.host.FileModes;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One look at the files below a directory. It never follows a link. It remembers which paths are
 * directories, so take a new one after anything may have changed.
 */
public final class WorkTree {

  private final Path root;
  private final Map<RepoPath, Boolean> directories = new HashMap<>(Map.of(RepoPath.ROOT, true));

  public WorkTree(Path root) {
    this.root = root;
  }

  public Path locate(RepoPath path) {
    return path.in(root);
  }

  /** Null if nothing is there, or if it could be reached only through a link. */
  public @Nullable BasicFileAttributes stat(RepoPath path) throws IOException {
    if (!isDirectory(path.parent())) {
      return null;
    }
    try {
      return FileModes.stat(locate(path));
    } catch (NoSuchFileException | AccessDeniedException e) {
      // Git cannot touch what lies in a directory that we may not enter.
      return null;
    }
  }

  public boolean isDirectory(RepoPath path) throws IOException {
    Boolean known = directories.get(path);
    if (known == null) {
      BasicFileAttributes stat = stat(path);
      known = stat != null && stat.isDirectory();
      directories.put(path, known);
    }
    return known;
  }

  /** Whether a regular file or a link is there, which is all that git can track. */
  public boolean hasFile(RepoPath path) throws IOException {
    BasicFileAttributes stat = stat(path);
    return stat != null && (stat.isRegularFile() || stat.isSymbolicLink());
  }

  /** The other files that would have to go for a file to be written at this path. */
  public List<RepoPath> inTheWayOf(RepoPath path) throws IOException {
    List<RepoPath> others = new ArrayList<>();
    for (RepoPath parent : path.parents()) {
      if (!isDirectory(parent) && stat(parent) != null) {
        others.add(parent);
      }
    }
    for (RepoPath inner : list(path)) {
      others.addAll(isDirectory(inner) ? inTheWayOf(inner) : List.of(inner));
    }
    return others;
  }

  /** Whether it is a submodule or another repository of its own. */
  public boolean isRepository(RepoPath path) throws IOException {
    return !path.equals(RepoPath.ROOT) && isDirectory(path) && stat(path.child(".git")) != null;
  }

  /** What a directory holds, in name order; nothing if it is not a directory that can be read. */
  public List<RepoPath> list(RepoPath directory) throws IOException {
    List<RepoPath> all = new ArrayList<>();
    if (isDirectory(directory) && Files.isReadable(locate(directory))) {
      try (DirectoryStream<Path> entries = Files.newDirectoryStream(locate(directory))) {
        entries.forEach(entry -> all.add(directory.child(entry)));
      }
    }
    Collections.sort(all);
    return all;
  }

  /** Adds a path and all below it. Nested repositories are named and not entered. */
  public void walk(RepoPath path, Collection<RepoPath> found, Collection<RepoPath> nested)
      throws IOException {
    found.add(path);
    if (isRepository(path)) {
      nested.add(path);
    } else {
      for (RepoPath inner : list(path)) {
        walk(inner, found, nested);
      }
    }
  }

  /** Whether what is there can be copied and put back exactly. */
  public boolean canSave(RepoPath path, BasicFileAttributes stat, long limit) throws IOException {
    if (stat.isSymbolicLink()) {
      // Java gives a link's target only as text, so one that is not UTF-8 would come back damaged.
      return Files.readSymbolicLink(locate(path)).toString().indexOf('\uFFFD') < 0;
    }
    return stat.isDirectory()
        || (stat.isRegularFile() && stat.size() <= limit && Files.isReadable(locate(path)));
  }

  /** What is at a path. A file larger than the limit is not read. */
  public FileState read(RepoPath path, ObjectFormat format, long limit) throws IOException {
    BasicFileAttributes stat = stat(path);
    if (stat == null) {
      return FileState.ABSENT;
    } else if (!canSave(path, stat, limit)) {
      return new FileState(FileState.Kind.UNSAVED, "", stat.size() + "@" + stat.lastModifiedTime());
    } else if (stat.isSymbolicLink()) {
      return new FileState(
          FileState.Kind.LINK, "", Files.readSymbolicLink(locate(path)).toString());
    }
    String mode = FileModes.of(stat);
    return stat.isDirectory()
        ? new FileState(FileState.Kind.DIRECTORY, mode, "")
        : new FileState(FileState.Kind.FILE, mode, hash(locate(path), format).hex());
  }

  /** What is at a path, however large. */
  public FileState read(RepoPath path, ObjectFormat format) throws IOException {
    return read(path, format, Long.MAX_VALUE);
  }

  /** The id that git would give a file's raw bytes. */
  public static ObjectId hash(Path file, ObjectFormat format) throws IOException {
    return copy(file, format, OutputStream.nullOutputStream());
  }

  /** Copies a file's raw bytes, and gives the id that git would give those bytes. */
  public static ObjectId copy(Path file, ObjectFormat format, OutputStream out) throws IOException {
    long size = Files.size(file);
    MessageDigest digest = format.start("blob", size);
    byte[] buffer = new byte[(int) Math.min(size, 64 * 1024)];
    try (InputStream in = Files.newInputStream(file)) {
      // A log that is still growing is taken as far as it went.
      for (long left = size; left > 0; ) {
        int read = in.read(buffer, 0, (int) Math.min(buffer.length, left));
        if (read < 0) {
          throw new IOException(file + " changed while it was being read");
        }
        digest.update(buffer, 0, read);
        out.write(buffer, 0, read);
        left -= read;
      }
    }
    return ObjectFormat.finish(digest);
  }
}
