package gitagent.git;

import java.util.List;
import java.util.Optional;

/**
 * The line counts of the last large diff that was read. They are kept under the ids of the content
 * that was compared, so only a change of git's attributes can make them stale.
 */
public final class LastCounts {
  /** One file's. */
  public record Count(long added, long removed, boolean binary) {}

  private String changes = "";
  private List<Count> counts = List.of();

  /** Takes a digest of the paths and ids, and a count for each file in git's order. */
  public synchronized void keep(String digest, List<Count> each) {
    // Another amount of context can align the lines otherwise, and a preview must not change.
    if (!changes.equals(digest)) {
      changes = digest;
      counts = each;
    }
  }

  public synchronized boolean isEmpty() {
    return counts.isEmpty();
  }

  /** Forgets them if they are of other changes, so that later diffs need not ask again. */
  public synchronized Optional<List<Count>> of(String digest) {
    if (changes.equals(digest)) {
      return Optional.of(counts);
    }
    keep("", List.of());
    return Optional.empty();
  }
}
