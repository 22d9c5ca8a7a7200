package gitagent.contract;

import gitagent.git.Commit;

/**
 * Something that a step would drop.
 *
 * @param key names exactly what goes, by content, so that a yes covers nothing newer
 */
public record Loss(String words, String key) {
  /** Starts the words for a commit that a remote has, and that a branch drops or rewrites. */
  public static final String PUSHED = "pushed commit ";

  public static Loss of(Commit commit) {
    return of("commit ", commit, "");
  }

  public static Loss of(String before, Commit commit, String after) {
    return new Loss(before + commit.oneLine() + after, "commit " + commit.hash());
  }
}
