package gitagent.message.outline;

import java.util.List;

/**
 * What a change does within one file.
 *
 * @param edits the largest first
 */
public record Outline(List<Edit> edits, Extent extent) {
  /** The most that the changed lines touch. */
  public enum Extent {
    WHITESPACE,
    COMMENTS,
    IMPORTS,
    CONTENT
  }

  /** For a file that was not read, or in which nothing has a name. */
  public static final Outline NONE = new Outline(List.of(), Extent.CONTENT);
}
