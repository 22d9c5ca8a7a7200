package gitagent.patch;

/**
 * One file of a patch.
 *
 * @param commit the commit that it belongs to, if the patch is a log; else empty
 * @param from the old path of a renamed file; else the same as {@code path}
 * @param blob the id of the new content; empty if the file is deleted or its content is unchanged
 */
public record FileChange(
    String commit,
    String path,
    String from,
    Kind kind,
    String blob,
    boolean binary,
    long added,
    long removed) {
  public enum Kind {
    ADDED,
    MODIFIED,
    DELETED,
    RENAMED
  }

  /** The file's own name, without its directory. */
  public String name() {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /** Such as "modified src/app.py (+3 -1)". */
  public String describe() {
    String size =
        binary ? " (binary)" : added + removed == 0 ? "" : " (+" + added + " -" + removed + ")";
    return switch (kind) {
      case ADDED -> "added " + path + size;
      case MODIFIED -> "modified " + path + size;
      case DELETED -> "deleted " + path + size;
      case RENAMED -> "renamed " + from + " -> " + path + size;
    };
  }
}
