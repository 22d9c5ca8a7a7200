package gitagent.journal.snapshot;

/** The kinds of thing that undo restores. Each has names, and a value for each name. */
public enum PartKind {
  /**
   * One name, the empty one. The value is the branch's full name, a space and the commit; either
   * may be empty.
   */
  HEAD,
  /** An object id, or "ref: " and a target. */
  REF,
  /** Named by its commit. The value is its date, a space and its message. */
  STASH,
  /** A key of the local config, with each of its values followed by a NUL. */
  CONFIG,
  /** A path of the index, with a line for each {@link IndexEntry}. */
  INDEX,
  /** A {@link FileState} of the work tree. */
  FILE,
  /** A {@link FileState} of git's directory, such as MERGE_HEAD. */
  STATE,
  /** A whole linked worktree, named by its absolute path, as {@link WorktreeImage} stores it. */
  WORKTREE,
  /** The files of a submodule, named by its path. The value is the text of its ".git" file. */
  SUBMODULE
}
