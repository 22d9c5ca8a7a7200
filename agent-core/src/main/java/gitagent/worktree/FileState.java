package gitagent.worktree;

import gitagent.git.ObjectId;
import gitagent.host.FileModes;
import java.io.IOException;
import java.nio.file.Path;

/**
 * What is at a path.
 *
 * @param mode the permissions of a file or directory, as in {@code rw-r--r--}
 * @param content the blob id of a file's raw bytes, a link's target, or the size and time of what
 *     could not be read
 */
public record FileState(Kind kind, String mode, String content) {
  public enum Kind {
    ABSENT,
    FILE,
    LINK,
    DIRECTORY,
    /** Too large, unreadable, or a device, pipe or socket. */
    UNSAVED
  }

  public static final FileState ABSENT = new FileState(Kind.ABSENT, "", "");

  public static FileState parse(String stored) {
    if (stored.isEmpty()) {
      return ABSENT;
    }
    String[] parts = stored.split(" ", 3);
    return new FileState(Kind.valueOf(parts[0]), parts[1], parts[2]);
  }

  /** The form that a snapshot stores and {@link #parse} reads. */
  public String stored() {
    return kind == Kind.ABSENT ? "" : kind + " " + mode + " " + content;
  }

  /** The id of a file's raw bytes. */
  public ObjectId id() {
    return ObjectId.of(content);
  }

  public boolean is(Kind other) {
    return kind == other;
  }

  /** Whether something other than a directory is there. */
  public boolean isLeaf() {
    return kind != Kind.ABSENT && kind != Kind.DIRECTORY;
  }

  public void applyMode(Path path) throws IOException {
    FileModes.set(path, mode);
  }
}
