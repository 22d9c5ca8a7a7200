package gitagent.journal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/**
 * What is at a path.
 *
 * @param mode the permissions of a file or directory
 * @param content a file's id, a link's target, or the size and time of what could not be saved
 */
record Node(Kind kind, String mode, String content) {
  enum Kind {
    ABSENT,
    FILE,
    LINK,
    DIRECTORY,
    /** Too large, unreadable, or a device, pipe or socket. */
    UNSAVED
  }

  static final Node ABSENT = new Node(Kind.ABSENT, "", "");

  static Node parse(String value) {
    if (value.isEmpty()) {
      return ABSENT;
    }
    String[] parts = value.split(" ", 3);
    return new Node(Kind.valueOf(parts[0]), parts[1], parts[2]);
  }

  /** As a {@link Change} holds it. */
  String value() {
    return kind == Kind.ABSENT ? "" : kind + " " + mode + " " + content;
  }

  boolean is(Kind other) {
    return kind == other;
  }

  /** Whether it is something other than a directory. */
  boolean isLeaf() {
    return kind != Kind.ABSENT && kind != Kind.DIRECTORY;
  }

  void applyMode(Path path) throws IOException {
    if (Disk.POSIX && !mode.isEmpty()) {
      Set<PosixFilePermission> permissions = PosixFilePermissions.fromString(mode);
      if (!Files.getPosixFilePermissions(path).equals(permissions)) {
        Files.setPosixFilePermissions(path, permissions);
      }
    }
  }
}
