package gitagent.journal;

/** The kinds of thing that undo restores. Each has names, and a value for each name. */
enum Part {
  /** One name, the empty one. The value is a {@link Head}. */
  HEAD,
  /** An object id, or "ref: " and a target. */
  REF,
  /** Named by its commit. The value is its date, a space and its message. */
  STASH,
  /** A key of the local config, with each of its values followed by a NUL. */
  CONFIG,
  /** A path's lines of the {@link Index}. */
  INDEX,
  /** A {@link Node} of the work tree. */
  FILE,
  /** A {@link Node} of git's directory, such as MERGE_HEAD. */
  STATE
}
