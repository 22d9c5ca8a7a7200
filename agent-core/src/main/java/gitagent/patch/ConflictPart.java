package gitagent.patch;

import org.jspecify.annotations.Nullable;

/**
 * One stretch of a file between conflict markers.
 *
 * @param whole with its markers
 * @param base null unless the conflict style is diff3 or zdiff3
 * @param id the same wherever the two sides have the same text
 * @param intact whether each side is still as git wrote it, and so can be had again
 * @param crlf whether its markers end their lines that way
 */
public record ConflictPart(
    Span whole,
    Span ours,
    @Nullable Span base,
    Span theirs,
    String id,
    boolean intact,
    boolean crlf) {

  /**
   * Some whole lines, counted from 0, and their bytes. Both ends are exclusive.
   *
   * @param padded whether git ended the last line, which ends its own file with no line ending
   */
  public record Span(int from, int to, long start, long end, boolean padded) {
    public long size() {
      return end - start;
    }
  }
}
