package gitagent.message.outline;

/**
 * A named thing that begins at a line of a file.
 *
 * @param value the version of a dependency or of the project; empty for anything else
 * @param hidden whether it is private to its file
 */
public record Definition(Kind kind, String name, String value, boolean hidden) {
  public enum Kind {
    TYPE,
    FUNCTION,
    CONSTANT,
    TEST,
    HEADING,
    SETTING,
    DEPENDENCY,
    VERSION
  }

  static Definition of(Kind kind, String name) {
    return new Definition(kind, name, "", false);
  }
}
