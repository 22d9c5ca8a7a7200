package gitagent.journal;

import gitagent.git.Commit;

/** One thing that undo restores. Its name is raw, as {@link Names} describes. */
record Key(Part part, String name) {
  static final Key HEAD = new Key(Part.HEAD, "");

  boolean is(Part other) {
    return part == other;
  }

  /** Whether git rewrites it in passing, so that a newer value is nobody's work. */
  boolean isIncidental() {
    return (is(Part.REF) && name.startsWith("refs/remotes/"))
        || (is(Part.STATE) && name.equals("AUTO_MERGE"));
  }

  String words() {
    String text = Names.text(name);
    return switch (part) {
      case HEAD -> "HEAD";
      case REF -> text.replaceFirst("^refs/heads/", "branch ").replaceFirst("^refs/tags/", "tag ");
      case STASH -> "stash " + Commit.abbreviate(text);
      case CONFIG -> "config " + text;
      case INDEX -> text + " in the index";
      case FILE -> text;
      case STATE -> ".git/" + text;
    };
  }
}
