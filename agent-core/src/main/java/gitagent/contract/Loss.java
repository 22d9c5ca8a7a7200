package gitagent.contract;

import gitagent.git.Commit;
import gitagent.git.RepoPath;
import org.jspecify.annotations.Nullable;

/**
 * Something that a step would drop.
 *
 * @param key names exactly what goes, by content, so that a yes covers nothing newer
 * @param file the file whose uncommitted content goes, if that is what it is
 */
public record Loss(String words, String key, @Nullable RepoPath file) {
  /** Starts the words for a commit that a remote has, and that a branch drops or rewrites. */
  public static final String PUSHED = "pushed commit ";

  public Loss(String words, String key) {
    this(words, key, null);
  }

  public static Loss of(Commit commit) {
    return of("commit ", commit, "");
  }

  public static Loss of(String before, Commit commit, String after) {
    return new Loss(before + commit.oneLine() + after, sourceOf(commit.hash()));
  }

  public static String sourceOf(String commit) {
    return "commit " + commit;
  }

  public static String sourceOf(RepoPath file) {
    return "file " + file.raw();
  }

  /** The commit or file that it comes from. The key of a file goes on with two ids. */
  String source() {
    return key.startsWith("file ") ? key.replaceFirst(" [^ ]* [^ ]*$", "") : key;
  }
}
