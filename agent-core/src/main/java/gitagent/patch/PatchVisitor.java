package gitagent.patch;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * Receives a patch as git writes it, so that none of it has to be held. An array that it is handed
 * is written over after the call.
 */
public interface PatchVisitor {
  /** Each line of a file's patch as git wrote it, headers included, and cut as {@link Lines} do. */
  default void verbatim(byte[] bytes, int from, int until) {}

  /** The start of a hunk, before its lines. */
  default void hunk(Hunk hunk) {}

  /**
   * A line of a file's hunks. A very long line comes in overlapping pieces with the same number.
   *
   * @param sign '+', '-', ' ', or '@' for a hunk's header
   * @param number its line number in the new file
   */
  default void line(String path, char sign, long number, String text) {}

  /** The same line before it is decoded. A visitor that passes over most lines does so here. */
  default void rawLine(String path, char sign, long number, byte[] bytes, int from, int until) {
    line(path, sign, number, new String(bytes, from, until - from, UTF_8));
  }

  /** The end of a file, after its lines. */
  void file(FileChange change);
}
