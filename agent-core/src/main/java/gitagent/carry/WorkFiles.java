package gitagent.carry;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import gitagent.git.Blobs;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The files of a work tree as raw bytes. Nothing here follows a symbolic link. */
record WorkFiles(Path root) {
  /** The file or link that stands where a directory above this path should be, if any. */
  Optional<String> blockerAbove(String path) {
    for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
      Path above = root.resolve(path.substring(0, slash));
      if (!Files.isDirectory(above, NOFOLLOW_LINKS)) {
        return Files.exists(above, NOFOLLOW_LINKS)
            ? Optional.of(path.substring(0, slash))
            : Optional.empty();
      }
    }
    return Optional.empty();
  }

  /** The other files that would have to go for a file to be written at this path. */
  List<String> inTheWay(String path) throws IOException {
    Optional<String> above = blockerAbove(path);
    if (above.isPresent() || !Files.isDirectory(root.resolve(path), NOFOLLOW_LINKS)) {
      return above.stream().toList();
    }
    try (Stream<Path> below = Files.walk(root.resolve(path))) {
      return below
          .filter(file -> !Files.isDirectory(file, NOFOLLOW_LINKS))
          .map(file -> root.relativize(file).toString().replace(File.separatorChar, '/'))
          .toList();
    }
  }

  /** Whether a file or a link is there. */
  boolean has(String path) {
    Path file = root.resolve(path);
    return blockerAbove(path).isEmpty()
        && (Files.isSymbolicLink(file) || Files.isRegularFile(file, NOFOLLOW_LINKS));
  }

  /** Copies a file out, and gives its permissions. */
  String save(String path, Path copy) throws IOException {
    Path file = root.resolve(path);
    createPrivate(copy);
    if (Files.isSymbolicLink(file)) {
      Files.writeString(copy, Blobs.linkText(file));
      return ParkedFile.LINK;
    }
    try (OutputStream out = Files.newOutputStream(copy)) {
      Files.copy(file, out);
    }
    return isPosix(file) ? PosixFilePermissions.toString(Files.getPosixFilePermissions(file)) : "";
  }

  /** Whether the path is as it was parked: absent then and now, or the same bytes. */
  boolean holds(ParkedFile parked, Path directory) throws IOException {
    if (parked.copy() == null || !has(parked.path())) {
      return parked.copy() == null && !has(parked.path());
    }
    Path file = root.resolve(parked.path());
    Path copy = directory.resolve(parked.copy());
    return Files.isSymbolicLink(file)
        ? parked.isLink() && Blobs.linkText(file).equals(Files.readString(copy))
        : !parked.isLink() && Files.mismatch(file, copy) < 0;
  }

  /** Writes a parked file in one move, so that a kill leaves no half of it. */
  void put(ParkedFile parked, Path copy) throws IOException {
    Path fresh = copy.resolveSibling("next");
    Files.deleteIfExists(fresh);
    if (parked.isLink()) {
      Files.createSymbolicLink(fresh, Path.of(Files.readString(copy)));
    } else {
      Files.copy(copy, fresh);
      permit(fresh, parked.permissions());
    }
    Path file = root.resolve(parked.path());
    if (Files.isDirectory(file, NOFOLLOW_LINKS)) {
      try (Stream<Path> below = Files.walk(file)) {
        // Only directories are deleted, so one that holds a file stops this.
        for (Path each : below.sorted(Comparator.reverseOrder()).toList()) {
          if (Files.isDirectory(each, NOFOLLOW_LINKS)) {
            Files.delete(each);
          }
        }
      }
    }
    Files.createDirectories(file.getParent());
    Files.move(fresh, file, StandardCopyOption.REPLACE_EXISTING);
  }

  void delete(String path) throws IOException {
    if (has(path)) {
      Files.delete(root.resolve(path));
    }
  }

  /** Removes those of these directories that are empty, the deepest first. */
  void prune(Collection<String> directories) {
    for (String directory : directories.stream().sorted(Comparator.reverseOrder()).toList()) {
      if (blockerAbove(directory).isEmpty()
          && Files.isDirectory(root.resolve(directory), NOFOLLOW_LINKS)) {
        try {
          Files.delete(root.resolve(directory));
        } catch (IOException notEmpty) {
          // It stays.
        }
      }
    }
  }

  /** The directories above a path that do not exist. */
  List<String> missingAbove(String path) {
    List<String> missing = new ArrayList<>();
    for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
      if (!Files.isDirectory(root.resolve(path.substring(0, slash)), NOFOLLOW_LINKS)) {
        missing.add(path.substring(0, slash));
      }
    }
    return missing;
  }

  static void createPrivate(Path file) throws IOException {
    Files.deleteIfExists(file);
    permit(Files.createFile(file), "rw-------");
  }

  static void permit(Path file, String permissions) throws IOException {
    if (!permissions.isEmpty() && isPosix(file)) {
      Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(permissions));
    }
  }

  private static boolean isPosix(Path file) {
    return Files.getFileAttributeView(file, PosixFileAttributeView.class) != null;
  }
}
