package gitagent.toolbox.history;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Blobs;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.TreeMerge;
import gitagent.text.Words;
import gitagent.tool.Plan;
import gitagent.tool.Step;
import java.util.List;

/** The plan of copying one commit's change onto HEAD, forwards or backwards. */
record Pick(Repo repo, Commit commit, boolean backwards) {
  /** The command that does it. A merge commit stands for what it brought to its first parent. */
  static GitCommand command(boolean backwards) {
    // With revert.reference, git would write a placeholder for the subject.
    return backwards
        ? GitCommand.of("revert", "--no-edit", "--no-reference", "--no-rerere-autoupdate")
        : GitCommand.of("cherry-pick", "--no-rerere-autoupdate");
  }

  Plan plan() {
    Head head = new Head(repo);
    String parent = commit.parents().isEmpty() ? Blobs.emptyTree(repo) : commit.parents().get(0);
    TreeMerge result =
        backwards
            ? TreeMerge.foresee(repo, commit.hash(), head.commit(), parent)
            : TreeMerge.foresee(repo, parent, head.commit(), commit.hash());
    if (result.changed().isEmpty() && result.conflicts().isEmpty()) {
      throw new Failure(
          ErrorCode.NOTHING_TO_COMMIT,
          head.name()
              + (backwards ? " has nothing left of " : " already has the changes of ")
              + commit.oneLine()
              + ", so the new commit would be empty.",
          "show_commit_log shows what the branch has.");
    }
    boolean merge = commit.parents().size() > 1;
    // Whatever commit.cleanup says, a line that starts with # stays in the message.
    GitCommand command =
        command(backwards)
            .with("--cleanup=whitespace")
            .withIf(merge, "--mainline", "1")
            .with(commit.hash());
    Step step =
        Step.git(
                backwards
                    ? "Revert " + commit.oneLine() + " with a new commit on " + head.name()
                    : "Copy " + commit.oneLine() + " onto " + head.name(),
                command)
            .detailed(Words.list(result.changed(), 20));
    return new Arrival(
            repo,
            backwards ? "revert" : "cherry-pick",
            result.changed(),
            result.conflicts(),
            List.of(backwards ? parent : commit.hash()))
        .plan(
            head.advancing(step, backwards ? List.of() : List.of(commit.hash())),
            (after, output) ->
                Head.outcome(
                    after,
                    (backwards ? "Reverted " : "Copied ") + commit.oneLine() + ".",
                    backwards ? "reverted" : "picked",
                    commit.hash(),
                    "files",
                    result.changed()))
        .warning(
            merge
                ? List.of(
                    Commit.abbreviate(commit.hash())
                        + " is a merge commit: this takes all that it brought to its first parent.")
                : List.of());
  }
}
