package gitagent.toolbox.history;

import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.parking.Carry;
import gitagent.text.Words;
import gitagent.tool.Arg;
import gitagent.tool.Context;
import gitagent.tool.Plan;
import gitagent.tool.Risk;
import gitagent.tool.Spec;
import gitagent.tool.Step;
import gitagent.tool.Tool;
import java.util.List;
import org.jspecify.annotations.Nullable;

final class RollbackToCommit implements Tool<RollbackToCommit.Args> {
  record Args(
      @Arg(kind = Arg.Kind.REF) String hash,
      @Nullable Boolean hard,
      @Nullable Boolean allowUncommitted) {
    boolean isHard() {
      return Boolean.TRUE.equals(hard);
    }
  }

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "rollback_to_commit",
        "Move the branch back to a commit, such as HEAD~1. Later changes stay staged unless hard.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.EVERYDAY,
        Spec.Trait.CAN_DESTROY);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    if (args.isHard()) {
      return ForceReset.plan(repo, args.hash());
    }
    Head head = new Head(repo);
    Commit target = ForceReset.target(repo, args.hash());
    Head.requireCleanUnless(args.allowUncommitted(), context);
    Carry.refuseUnfinished(repo);
    if (target.hash().equals(head.commit())) {
      return Plan.answer(
          Head.outcome(repo, head.name() + " is already at that commit.", "commits", 0));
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
        step,
        (after, output) ->
            Head.outcome(
                after,
                "Took back " + Words.count(undone.size(), "commit") + "; the changes are staged.",
                "mode",
                "soft",
                "commits",
                undone.size(),
                "staged",
                after.status().staged()));
  }
}
