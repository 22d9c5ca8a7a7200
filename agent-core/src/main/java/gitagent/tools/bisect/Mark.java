package gitagent.tools.bisect;

import java.util.Locale;

/** What is said of a commit in a bisect. */
public enum Mark {
  GOOD,
  BAD,
  SKIP;

  String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
