package gitagent.tools.history;

import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Step;
import gitagent.contract.Tool;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.parking.Carry;
import gitagent.text.Words;
import java.util.List;

public final class RollbackToCommit implements Tool<RollbackToCommit.Args> {
  record Args(@Arg(kind = Arg.Kind.COMMIT) String hash, boolean hard, boolean allowUncommitted) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "rollback_to_commit",
        "Move the branch back to a commit, such as HEAD~1. Later changes stay staged unless hard.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.EVERYDAY,
        Spec.Trait.CAN_DESTROY,
        Spec.Trait.OPEN_WORLD);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    if (args.hard()) {
      return ForceReset.plan(repo, args.hash());
    }
    BranchTip head = new BranchTip(repo);
    // This never fetches. The files stay as they are, so on a newer tip they would be staged as a
    // revert of all that the others have pushed.
    Commit target = ForceReset.target(repo, args.hash());
    BranchTip.requireCleanUnless(args.allowUncommitted(), context);
    Carry.refuseUnfinished(repo);
    if (target.hash().equals(head.commit())) {
      return Plan.answer(
          BranchTip.outcome(
              repo, Outcome.of(head.name() + " is already at that commit.").with("commits", 0)));
    }
    List<Commit> undone = head.beyond(List.of(target.hash()));
    // A soft reset writes neither the index nor a file, so there is nothing to park.
    Step step =
        Step.git(
            "Move "
                + head.name()
                + " to "
                + target.oneLine()
                + ", keeping the changes of "
                + Words.count(undone.size(), "commit")
                + " staged"
                + (repo.status().hasTrackedChanges()
                    ? " and your uncommitted edits as they are"
                    : ""),
            GitCommand.of("reset", "--soft", target.hash(), "--"));
    return Plan.of(
        step.carrying(repo.status().edited()),
        (after, output) ->
            BranchTip.outcome(
                after,
                Outcome.of(
                        "Took back "
                            + Words.count(undone.size(), "commit")
                            + "; the changes are staged.")
                    .with("mode", "soft")
                    .with("commits", undone.size())
                    .with("staged", RepoPath.names(after.status().staged()))));
  }
}
