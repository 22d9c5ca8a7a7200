package gitagent.tools.conflict;

import java.util.Locale;

/** What to keep of a conflict. Mine is the person's own work, whatever git calls it. */
enum Take {
  MINE,
  THEIRS,
  BOTH;

  static Take named(String id) {
    return valueOf(id.toUpperCase(Locale.ROOT));
  }

  String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
