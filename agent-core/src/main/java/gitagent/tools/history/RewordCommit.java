package gitagent.tools.history;

import gitagent.contract.Action;
import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Step;
import gitagent.contract.Tool;
import gitagent.git.Commit;
import gitagent.git.Repo;
import gitagent.parking.Carry;
import gitagent.text.Words;
import java.util.List;

public final class RewordCommit implements Tool<RewordCommit.Args> {
  /** Puts a stop at the top of a rebase's list. No user's text is part of it. */
  private static final String STOP_FIRST =
      "f() { { echo break; cat \"$1\"; } >\"$1.new\" && mv \"$1.new\" \"$1\"; }; f";

  record Args(@Arg(kind = Arg.Kind.REF) String ref, String message) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "reword_commit",
        "Change the message of a commit on the current branch.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.CAN_DESTROY);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    BranchTip head = new BranchTip(repo);
    Commit commit = head.own(args.ref());
    String message = args.message();
    boolean last = commit.hash().equals(head.commit());
    List<Commit> line = last ? List.of(commit) : head.lineFrom(commit, "reword");
    int later = line.size() - 1;
    Step step =
        Step.of(
                "Reword "
                    + commit.oneLine()
                    + (last ? "" : " and replay the " + Words.count(later, "commit") + " after it"),
                last ? Action.git(Amend.message(message)) : replay(repo, commit, message))
            .detailed(message)
            .saying(message);
    Plan.Report report =
        (after, output) ->
            BranchTip.outcome(
                after,
                Outcome.of("Reworded " + Commit.abbreviate(commit.hash()) + ".")
                    .with("replaced", commit.hash())
                    .with("reworded", after.require("HEAD~" + later)));
    return Plan.of(last ? step : Carry.around(step, "rebase", repo), report);
  }

  /**
   * A real rebase, so that hooks, signing and notes apply as they do by hand. It starts at the
   * commit itself: checking out the parent would overwrite a file that the commit stopped tracking.
   */
  private static Action replay(Repo repo, Commit commit, String message) {
    return Action.git(
        Rebase.command(repo)
            .with("--interactive", "--empty=keep", "--reapply-cherry-picks")
            .with(commit.hash())
            .variable("GIT_SEQUENCE_EDITOR", STOP_FIRST),
        Amend.message(message),
        Rebase.bare(repo).with("--continue"));
  }
}
