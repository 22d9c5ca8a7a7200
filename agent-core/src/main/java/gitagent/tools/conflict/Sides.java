package gitagent.tools.conflict;

import gitagent.git.GitCommand;
import gitagent.git.Operation;
import gitagent.git.Repo;
import gitagent.tools.history.SquashMerge;
import java.util.Optional;

/**
 * What "ours" and "theirs" stand for in the operation under way.
 *
 * @param mineIsOurs false where git calls the person's own work "theirs"
 */
record Sides(String ours, String theirs, boolean mineIsOurs) {
  static Sides of(Repo repo) {
    String here = repo.branch().map(branch -> "your branch " + branch).orElse("HEAD");
    // Conflicts that git gives no name are described like those during a bisect.
    return switch (repo.operation().orElse(Operation.BISECT)) {
      case MERGE -> merge(repo, here);
      case REBASE -> rebase(repo, here);
      case CHERRY_PICK ->
          new Sides(here, "the commit being copied, " + describe(repo, "CHERRY_PICK_HEAD"), true);
      case REVERT ->
          new Sides(here, "the file as it was before " + describe(repo, "REVERT_HEAD"), true);
      case STASH_POP -> new Sides(here + " as it is now", "your stashed edits", false);
      // A squash, or a pick that makes no commit, leaves nothing but a message.
      case BISECT ->
          repo.gitFile("SQUASH_MSG").or(() -> repo.gitFile("MERGE_MSG")).isPresent()
              ? new Sides(here, "the changes being brought in", true)
              : new Sides(here, "the changes being applied, such as a stash", false);
    };
  }

  private static Sides merge(Repo repo, String here) {
    return new Sides(here, "what is being merged in, " + describe(repo, "MERGE_HEAD"), true);
  }

  private static Sides rebase(Repo repo, String here) {
    if (ContinueOperation.subcommand(repo, Operation.REBASE).equals("am")) {
      return new Sides(here, "the patch being applied", true);
    } else if (repo.gitFile("MERGE_HEAD").isPresent()) {
      return merge(repo, "your commits replayed so far");
    }
    return new Sides(
        "NOT your work: the base being rebased onto, with the commits replayed so far, "
            + describe(repo, "HEAD"),
        "YOUR commit that is being replayed, " + describe(repo, "REBASE_HEAD"),
        false);
  }

  /** Whether "mine" or "theirs", as a person means it, is the side that git calls ours. */
  boolean isOurs(Take take) {
    return (take == Take.MINE) == mineIsOurs;
  }

  String words(Take take) {
    return take == Take.BOTH ? "both" : take.id() + " (" + of(take) + ")";
  }

  String of(Take take) {
    return isOurs(take) ? ours : theirs;
  }

  /** Says which is which, for a person. */
  String legend() {
    return "mine:   " + of(Take.MINE) + "\ntheirs: " + of(Take.THEIRS) + "\n";
  }

  private static String describe(Repo repo, String ref) {
    Optional<String> squash = SquashMerge.stoppedMessage(repo);
    if (squash.isPresent()) {
      return "squashed as " + squash.get().lines().findFirst().orElse("");
    }
    return repo.resolve(ref)
        .map(hash -> repo.text(GitCommand.of("log", "-1", "--format=%h%d %s", hash, "--")).strip())
        .orElse("a patch");
  }
}
