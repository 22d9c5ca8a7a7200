package gitagent.tools.history;

import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Step;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.TreeListing;
import gitagent.parking.Carry;
import gitagent.text.Words;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The plan of merging a commit into HEAD, for merge_branch and pull.
 *
 * @param name what the person calls the commit
 * @param words the arguments that name it to {@code git merge}
 */
record Merge(Repo repo, String name, String commit, List<String> words) {
  /** When to move the branch without making a merge commit, as in git's {@code merge.ff}. */
  enum FastForward {
    IF_POSSIBLE,
    ONLY,
    NEVER;

    /** What the settings ask of {@code git merge} on the current branch, whose own options win. */
    static FastForward configured(Repo repo) {
      String options = "branch." + repo.branch().orElse("") + ".mergeoptions";
      FastForward mode = of(repo, "merge.ff");
      for (String option : repo.config(options).orElse("").split("[\\s'\"]+", -1)) {
        mode =
            switch (option) {
              case "--ff" -> IF_POSSIBLE;
              case "--ff-only" -> ONLY;
              case "--no-ff" -> NEVER;
              default -> mode;
            };
      }
      return mode;
    }

    static FastForward of(Repo repo, String key) {
      return repo.config(key).equals(Optional.of("only"))
          ? ONLY
          : repo.isOff(key) ? NEVER : IF_POSSIBLE;
    }
  }

  Plan plan(FastForward mode) {
    return plan(mode, null);
  }

  /** The same with a message for the merge commit, or null for git's own. */
  Plan plan(FastForward mode, @Nullable String message) {
    BranchTip head = new BranchTip(repo);
    String ours = repo.status().head();
    boolean behind = ours == null || repo.isAncestor(ours, commit);
    if (!behind) {
      refuseImpossible(head, mode);
    }
    boolean forward = ours == null || (behind && mode != FastForward.NEVER);
    String range = ours == null ? commit : ours + ".." + commit;
    long count =
        Long.parseLong(repo.text(GitCommand.of("rev-list", "--count", range, "--")).strip());
    // Spelt out, so that no setting can leave the merge uncommitted or stash the edits itself.
    GitCommand merge =
        GitCommand.of("merge", forward ? "--ff-only" : "--no-ff", "--no-edit", "--no-autostash")
            .withIf(!forward, "--commit", "--no-rerere-autoupdate")
            .with("--no-squash")
            .with(
                forward || message == null
                    ? List.of()
                    : List.of("--cleanup=whitespace", "-m", message))
            .with(words);
    String commits = Words.count(count, "commit");
    Step step =
        forward
            ? Step.git("Fast-forward " + head.name() + " to " + name + " (" + commits + ")", merge)
            : Step.git("Merge " + name + " into " + head.name() + " (" + commits + ")", merge)
                .detailed(BranchTip.listing(repo.log(List.of("-20", range)), count))
                .saying(message);
    return Plan.of(
            Carry.around(step, "merge", repo),
            (after, output) -> {
              List<String> files =
                  RepoPath.names(TreeListing.between(after, ours, "HEAD").keySet());
              String what = " (" + commits + ", " + Words.count(files.size(), "file") + ").";
              return BranchTip.outcome(
                  after,
                  Outcome.of(
                          forward
                              ? "Fast-forwarded " + head.name() + " to " + name + what
                              : "Merged " + name + " into " + head.name() + what)
                      .with("merged", name)
                      .with("fast_forward", forward)
                      .with("commits", count)
                      .with("files", files));
            })
        .warning(
            forward && message != null
                ? List.of(
                    "A fast-forward makes no commit, so the message is not used. The mode no-ff makes one.")
                : List.of());
  }

  void refuseImpossible(BranchTip head, FastForward mode) {
    if (!repo.attempt(GitCommand.of("merge-base", head.commit(), commit)).ok()) {
      throw new Failure(
          ErrorCode.NOT_ALLOWED,
          head.name() + " and " + name + " have no commit in common.",
          "Check the name. In a shallow clone, fetch more history; to join two projects, run"
              + " `git merge --allow-unrelated-histories` yourself.");
    }
    if (mode == FastForward.ONLY) {
      throw new Failure(
          ErrorCode.NOT_ALLOWED,
          head.name()
              + " and "
              + name
              + " have diverged, and only a fast-forward is allowed (by the mode, the strategy, pull.ff or merge.ff).",
          "Use rebase_branch, merge with the mode no-ff, or pull with the strategy merge or rebase.");
    }
  }
}
