package gitagent.journal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One look at the files below a directory. It never follows a link. */
final class Folder {
  private final Path root;
  private final Map<String, Boolean> directories = new HashMap<>();

  Folder(Path root) {
    this.root = root;
  }

  Path path(String name) {
    return Names.locate(root, name);
  }

  /** Null if nothing is there, or if it could be reached only through a link. */
  @Nullable BasicFileAttributes stat(String name) throws IOException {
    int slash = name.lastIndexOf('/');
    if (slash >= 0 && !isDirectory(name.substring(0, slash))) {
      return null;
    }
    Class<? extends BasicFileAttributes> type =
        Disk.POSIX ? PosixFileAttributes.class : BasicFileAttributes.class;
    try {
      return Files.readAttributes(path(name), type, LinkOption.NOFOLLOW_LINKS);
    } catch (java.nio.file.NoSuchFileException e) {
      return null;
    }
  }

  boolean isDirectory(String name) throws IOException {
    Boolean known = directories.get(name);
    if (known == null) {
      BasicFileAttributes stat = stat(name);
      known = stat != null && stat.isDirectory();
      directories.put(name, known);
    }
    return known;
  }

  boolean isRepository(String name) throws IOException {
    return !name.equals(".") && isDirectory(name) && stat(name + "/.git") != null;
  }

  /** Adds a path and all below it. Nested repositories are named and not entered. */
  void walk(String name, Collection<String> found, Collection<String> nested) throws IOException {
    found.add(name);
    if (isRepository(name)) {
      nested.add(name);
    } else if (isDirectory(name)) {
      for (Path inner : Disk.list(path(name))) {
        walk(name + "/" + Names.leaf(inner), found, nested);
      }
    }
  }

  /** Whether a snapshot can hold what is there. */
  boolean canSave(String name, BasicFileAttributes stat, long limit) throws IOException {
    if (stat.isSymbolicLink()) {
      return !Names.isLossy(Files.readSymbolicLink(path(name)).toString());
    }
    return stat.isDirectory()
        || (stat.isRegularFile() && stat.size() <= limit && Files.isReadable(path(name)));
  }

  /** What is at a path. A file past the limit is not read. */
  Node read(String name, Contents contents, long limit) throws IOException {
    BasicFileAttributes stat = stat(name);
    if (stat == null) {
      return Node.ABSENT;
    } else if (!canSave(name, stat, limit)) {
      return new Node(Node.Kind.UNSAVED, "", stat.size() + "@" + stat.lastModifiedTime());
    } else if (stat.isSymbolicLink()) {
      return new Node(Node.Kind.LINK, "", Files.readSymbolicLink(path(name)).toString());
    }
    String mode =
        stat instanceof PosixFileAttributes posix
            ? PosixFilePermissions.toString(posix.permissions())
            : "";
    return stat.isDirectory()
        ? new Node(Node.Kind.DIRECTORY, mode, "")
        : new Node(Node.Kind.FILE, mode, contents.hash(path(name)));
  }

  /** As {@link #read}, keeping a file's bytes unless git has them as the blob given. */
  Node save(String name, Contents contents, long limit, String blob) throws IOException {
    Node node = read(name, contents, limit);
    return node.is(Node.Kind.FILE) && !node.content().equals(blob) && !contents.has(node.content())
        ? new Node(Node.Kind.FILE, node.mode(), contents.add(path(name)))
        : node;
  }
}
