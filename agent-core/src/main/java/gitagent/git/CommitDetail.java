package gitagent.git;

/**
 * What a commit's header does not tell.
 *
 * @param message as it is stored, whereas a subject joins the lines of the first paragraph
 */
public record CommitDetail(String message, Against against) {
  /** What the commit's diff compares it with. */
  public enum Against {
    PARENT,
    FIRST_PARENT,
    NOTHING,
    MISSING_PARENT
  }

  public static CommitDetail of(Repo repo, Commit commit) {
    String message = repo.text(GitCommand.of("log", "-1", "--format=%B", commit.hash(), "--"));
    Against against =
        switch (commit.parents().size()) {
          case 0 ->
              ShallowClone.lacksParents(repo, commit) ? Against.MISSING_PARENT : Against.NOTHING;
          case 1 -> Against.PARENT;
          default -> Against.FIRST_PARENT;
        };
    return new CommitDetail(message.stripTrailing(), against);
  }
}
