package gitagent.tools.history;

import gitagent.contract.Action;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Step;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.ShallowClone;
import gitagent.git.TreeListing;
import gitagent.host.Exit;
import gitagent.parking.Carry;
import java.util.List;

/** The plan of copying one commit's change onto HEAD, forwards or backwards. */
record Pick(Repo repo, Commit commit, boolean backwards) implements Action {
  /** A merge commit stands for what it brought to its first parent. */
  private GitCommand command() {
    // With revert.reference, git would write a placeholder for the subject.
    GitCommand pick =
        backwards
            ? GitCommand.of("revert", "--no-edit", "--no-reference")
            : GitCommand.of("cherry-pick");
    return keepingMessage(pick)
        .withIf(commit.parents().size() > 1, "--mainline", "1")
        .with(commit.hash());
  }

  /** Whatever commit.cleanup says, a line that starts with # stays in the message. */
  static GitCommand keepingMessage(GitCommand pick) {
    return pick.with("--no-rerere-autoupdate", "--cleanup=whitespace");
  }

  /** Git gives 1 when it stops part-way, and a stop with no change at all means an empty commit. */
  static boolean stoppedEmpty(Exit<String> exit, GitWriter git) {
    return exit.code() == 1 && !git.repo().status().hasTrackedChanges();
  }

  Plan plan() {
    ShallowClone.requireParents(repo, List.of(commit));
    BranchTip head = new BranchTip(repo);
    String before = head.commit();
    Step step =
        Step.of(
            backwards
                ? "Revert " + commit.oneLine() + " with a new commit on " + head.name()
                : "Copy " + commit.oneLine() + " onto " + head.name(),
            this);
    return Plan.of(
            Carry.around(step, backwards ? "revert" : "cherry-pick", repo),
            (after, output) ->
                BranchTip.outcome(
                    after,
                    Outcome.of((backwards ? "Reverted " : "Copied ") + commit.oneLine() + ".")
                        .with(backwards ? "reverted" : "picked", commit.hash())
                        .with(
                            "files",
                            RepoPath.names(TreeListing.between(after, before, "HEAD").keySet()))))
        .warning(
            commit.parents().size() > 1
                ? List.of(
                    Commit.abbreviate(commit.hash())
                        + " is a merge commit: this takes all that it brought to its first parent.")
                : List.of());
  }

  @Override
  public List<String> commands() {
    return List.of(command().display());
  }

  @Override
  public String apply(GitWriter git) {
    Exit<String> exit = git.attempt(command());
    if (stoppedEmpty(exit, git)) {
      throw new Failure(
          ErrorCode.NOTHING_TO_COMMIT,
          new BranchTip(git.repo()).name()
              + (backwards ? " has nothing left of " : " already has the changes of ")
              + commit.oneLine()
              + ", so the new commit would be empty.",
          "show_commit_log shows what the branch has.");
    }
    return git.outputOf(command(), exit);
  }
}
