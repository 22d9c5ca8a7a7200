package gitagent.journal.snapshot;

import gitagent.git.Commit;
import gitagent.git.RawRecords;
import gitagent.git.RepoPath;

/** One thing that undo restores. Its name has one char for each byte, as in {@link RawRecords}. */
public record PartKey(PartKind kind, String name) {
  public static final PartKey HEAD = new PartKey(PartKind.HEAD, "");

  public static PartKey of(PartKind kind, RepoPath path) {
    return new PartKey(kind, path.raw());
  }

  /** The name of a file, an index entry or a state file. */
  public RepoPath path() {
    return RepoPath.ofRaw(name);
  }

  public boolean is(PartKind other) {
    return kind == other;
  }

  /** Whether it is a file of the work tree, or its entry in the index. */
  public boolean isPath() {
    return is(PartKind.FILE) || is(PartKind.INDEX);
  }

  /** Whether it is a directory that is restored whole. */
  public boolean isCheckout() {
    return is(PartKind.WORKTREE) || is(PartKind.SUBMODULE);
  }

  /** Whether git rewrites it in passing, so that a newer value is nobody's work. */
  public boolean isIncidental() {
    return (is(PartKind.REF) && name.startsWith("refs/remotes/"))
        || (is(PartKind.STATE) && name.equals("AUTO_MERGE"));
  }

  public String words() {
    String text = RawRecords.text(name);
    return switch (kind) {
      case HEAD -> "HEAD";
      case REF ->
          text.startsWith("refs/heads/")
              ? "branch " + text.substring("refs/heads/".length())
              : text.startsWith("refs/tags/")
                  ? "tag " + text.substring("refs/tags/".length())
                  : text;
      case STASH -> "stash " + Commit.abbreviate(text);
      case CONFIG -> "config " + text;
      case INDEX -> text + " in the index";
      case FILE -> text;
      case STATE -> ".git/" + text;
      case WORKTREE -> "the worktree " + text;
      case SUBMODULE -> "the files of the submodule " + text;
    };
  }
}
