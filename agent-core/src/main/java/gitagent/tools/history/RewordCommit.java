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
import gitagent.git.Repo;
import gitagent.tools.rewrite.Rewrite;
import gitagent.tools.rewrite.RewritePlan;
import gitagent.tools.rewrite.Trailers;
import gitagent.worktree.EditedTree;
import java.util.List;

public final class RewordCommit implements Tool<RewordCommit.Args> {

  record Args(
      @Arg(kind = Arg.Kind.COMMIT) String ref,
      @Arg(kind = Arg.Kind.MESSAGE) String message,
      @Arg(value = "the message is whole, so no old trailer is added to it", unlisted = true)
          boolean whole) {}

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
    String message =
        args.whole() && context.request().trusted()
            ? args.message()
            : Trailers.kept(repo, args.message(), List.of(commit));
    boolean last = commit.hash().equals(head.commit());
    List<Commit> line = last ? List.of(commit) : head.oldestFirstFrom(commit, "reword");
    List<Commit> later = line.subList(1, line.size());
    String words = "Reword " + commit.oneLine() + BranchTip.replaying(later);
    Rewrite rewrite;
    Step step;
    if (last) {
      rewrite = Rewrite.ofAmend(commit, context);
      step =
          rewrite.after(
              Step.git(
                  words,
                  new Amend(context, commit, message, null)
                      .command(rewrite.signing())
                      .with("--only")));
    } else {
      RewritePlan plan = new RewritePlan(repo);
      rewrite =
          new Rewrite(
              plan.endAt(
                  plan.replay(later, plan.remake(commit, EditedTree.of(commit.hash()), message))),
              context);
      step = rewrite.step(words, "rebase");
    }
    return rewrite.plan(
        step.detailed(message).saying(args.message()),
        (after, output) ->
            Outcome.of("Reworded " + Commit.abbreviate(commit.hash()) + ".")
                .with("replaced", commit.hash())
                .with("reworded", after.require("HEAD~" + later.size())));
  }
}
