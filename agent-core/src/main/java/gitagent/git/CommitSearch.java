package gitagent.git;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;

/** A search of history for literal text, in any letter case. */
public record CommitSearch(By by, String text) {
  private static final int MOST_CHARS = 500;

  /** Where the text is looked for. */
  public enum By {
    MESSAGE,
    /** In the name or the address. */
    AUTHOR,
    /** In the path of any file that the commit adds, changes or deletes. */
    PATH,
    /** In a file, where the commit changes how often it occurs. */
    CONTENT
  }

  public CommitSearch {
    // Git would take each line for a search of its own.
    if (text.length() > MOST_CHARS || text.contains("\n")) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          "A search takes one line of at most " + MOST_CHARS + " characters.",
          "Search for a part of the text.");
    }
  }

  /** Ends a {@code git log} so that it lists only the matches, whatever the user's settings. */
  GitCommand narrow(GitCommand log) {
    GitCommand literal = log.with("--fixed-strings", "--regexp-ignore-case");
    return switch (by) {
      case MESSAGE -> literal.with("--grep=" + text, "--");
      // Commits are shown with the names that they hold, so those are the ones to match.
      case AUTHOR -> literal.with("--no-use-mailmap", "--author=" + text, "--");
      case CONTENT -> literal.with("--root", "-S" + text, "--");
      // By default git passes over a merged branch that added a file and deleted it again.
      case PATH -> log.with("--no-follow", "--simplify-merges", "--", pathPattern());
    };
  }

  /** Dots and slashes are escaped too, or git would resolve a "/../" in the text. */
  private String pathPattern() {
    String path = text.replaceFirst("^\\./(?=.)", "");
    return ":(icase)*" + path.replaceAll("[*?\\[\\\\./]", "\\\\$0") + "*";
  }
}
