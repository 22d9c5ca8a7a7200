package gitagent.message.outline;

/**
 * What a change does to one named thing.
 *
 * @param owner the type around it, or empty
 * @param was its earlier name or version, where that has changed; else empty
 * @param lines how many changed lines are its own
 */
public record Edit(Verb verb, String owner, Definition definition, String was, long lines) {
  /** In the order in which a reader wants to hear of them. */
  public enum Verb {
    ADD,
    RENAME,
    REMOVE,
    BUMP,
    DOWNGRADE,
    UPDATE
  }
}
