package gitagent.tools.conflict;

import gitagent.git.GitCommand;
import gitagent.git.Operation;
import gitagent.git.Repo;
import gitagent.tools.history.SquashMerge;
import java.util.Optional;

/** What "ours" and "theirs" stand for in the operation under way. */
record Sides(String ours, String theirs) {
  static Sides of(Repo repo) {
    String here = repo.branch().map(branch -> "your branch " + branch).orElse("HEAD");
    // Conflicts that git gives no name are described like those during a bisect.
    return switch (repo.operation().orElse(Operation.BISECT)) {
      case MERGE -> new Sides(here, "what is being merged in, " + describe(repo, "MERGE_HEAD"));
      case REBASE ->
          new Sides(
              "NOT your work: the base being rebased onto, with the commits replayed so far, "
                  + describe(repo, "HEAD"),
              "YOUR commit that is being replayed, " + describe(repo, "REBASE_HEAD"));
      case CHERRY_PICK ->
          new Sides(here, "the commit being copied, " + describe(repo, "CHERRY_PICK_HEAD"));
      case REVERT -> new Sides(here, "the file as it was before " + describe(repo, "REVERT_HEAD"));
      case STASH_POP -> new Sides(here + " as it is now", "your stashed edits");
      case BISECT -> new Sides(here, "the changes being applied, such as a stash");
    };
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
