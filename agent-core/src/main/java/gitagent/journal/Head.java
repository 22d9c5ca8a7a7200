package gitagent.journal;

import gitagent.git.Commit;

/**
 * Where HEAD is. The files that go with it depend on the commit, so that is part of it.
 *
 * @param ref the branch's full name; empty when detached
 * @param commit empty before the branch's first commit
 */
record Head(String ref, String commit) {
  static Head parse(String value) {
    String[] parts = value.split(" ", 2);
    return new Head(parts[0], parts[1]);
  }

  String value() {
    return ref + " " + commit;
  }

  /** The branch's short name, or else the commit's. */
  String words() {
    return ref.isEmpty()
        ? Commit.abbreviate(commit)
        : Names.text(ref).replaceFirst("^refs/heads/", "");
  }
}
