package gitagent.interpret.reader.learned;

import java.util.Locale;

/**
 * The kinds of thing that a request can name. The reader learns from these, never from the names.
 */
public enum Placeholder {
  BRANCH,
  TRACKING,
  TAG,
  COMMIT,
  PATH,
  REMOTE,
  STASH,
  N,
  LINES,
  TEXT,
  NAME,
  VERSION,
  URL,
  EMAIL,
  PERSON,
  TIME;

  private final String word = "<" + name().toLowerCase(Locale.ROOT) + ">";

  /** As it stands among the words of an example. */
  public String word() {
    return word;
  }

  /** Whether a later clause can call a thing of this kind "it". */
  public boolean canBeIt() {
    return compareTo(STASH) <= 0;
  }

  public static boolean is(String word) {
    return word.length() > 2 && word.charAt(0) == '<';
  }

  /** The word for a wider kind, so that what is learned of branches also serves tags. */
  static String wider(String word) {
    return switch (word) {
      case "<branch>", "<tracking>", "<tag>", "<commit>" -> "<ref>";
      case "<name>", "<version>" -> "<new>";
      default -> word;
    };
  }
}
