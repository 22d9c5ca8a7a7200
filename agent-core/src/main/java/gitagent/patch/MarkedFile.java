package gitagent.patch;

import java.util.List;

/**
 * A file as a conflict left it, perhaps edited since.
 *
 * @param stray the first line, counted from 1, of a marker that belongs to no part and that neither
 *     side has; 0 if there is none
 */
public record MarkedFile(HashedLines lines, List<ConflictPart> parts, int stray) {

  /** In bytes. */
  public long size() {
    return lines.size();
  }

  public boolean isSettled() {
    return parts.isEmpty() && stray == 0;
  }

  /** Whether another version differs from this one only in parts that are as git wrote them. */
  public boolean isKeptIn(MarkedFile later) {
    HashedLines other = later.lines;
    int from = 0;
    int reached = 0;
    for (ConflictPart part : parts) {
      if (part.intact()) {
        int[] kept = lines.range(from, part.whole().from());
        int found = other.find(kept, reached);
        if (found < 0 || (from == 0 && found > 0)) {
          return false;
        }
        reached = found + kept.length;
        from = part.whole().to();
      }
    }
    int[] rest = lines.range(from, lines.count());
    return from > 0 && other.count() - rest.length >= reached && other.endsWith(rest);
  }
}
