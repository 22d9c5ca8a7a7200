package gitagent.tools.undo;

import gitagent.git.Commit;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Something that git still has and no branch, tag or stash reaches.
 *
 * @param words a commit's subject, or a file's first line
 * @param branch the branch that it was last seen on, if the reflog knows
 */
record Lost(Kind kind, String hash, @Nullable String date, String words, @Nullable String branch) {
  enum Kind {
    COMMIT,
    STASH,
    /** Content that was once staged. Git does not keep its name. */
    FILE
  }

  String line() {
    return Commit.abbreviate(hash)
        + "  "
        + kind.name().toLowerCase(Locale.ROOT)
        + (date == null
            ? ""
            : "  " + date.substring(0, Math.min(16, date.length())).replace('T', ' '))
        + "  "
        + words
        + (branch == null ? "" : "  (was " + branch + ")");
  }
}
