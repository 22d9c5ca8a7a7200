package gitagent.patch;

/** Receives a patch as git writes it, so that none of it has to be held. */
public interface PatchVisitor {
  /** Each line of a file's patch as git wrote it, headers included, and cut as {@link Lines} do. */
  default void verbatim(byte[] line) {}

  /** The start of a hunk, before its lines. */
  default void hunk(Hunk hunk) {}

  /**
   * A line of a file's hunks. A very long line comes in overlapping pieces with the same number.
   *
   * @param sign '+', '-', ' ', or '@' for a hunk's header
   * @param number its line number in the new file
   */
  default void line(String path, char sign, long number, String text) {}

  /** The end of a file, after its lines. */
  void file(FileChange change);
}
