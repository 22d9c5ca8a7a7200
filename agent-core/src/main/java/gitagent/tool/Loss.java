package gitagent.tool;

import gitagent.git.Commit;

/**
 * Something that a step would drop.
 *
 * @param key names exactly what goes, by content, so that a yes covers nothing newer
 */
public record Loss(String words, String key) {
  public static Loss of(Commit commit) {
    return new Loss("commit " + commit.oneLine(), commitKey(commit.hash()));
  }

  /** The key of a commit, lost or published. One that the same plan made counts as shown. */
  public static String commitKey(String hash) {
    return "commit " + hash;
  }
}
