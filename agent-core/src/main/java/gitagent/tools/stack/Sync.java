package gitagent.tools.stack;

import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Step;
import gitagent.contract.Tool;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.Repo;
import gitagent.text.Words;
import gitagent.tools.history.BranchTip;
import gitagent.tools.rewrite.Rewrite;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A fetch, a fast-forward of the main branch, and one rebase of the whole stack onto it. */
public final class Sync implements Tool<Sync.Args> {
  record Args(@Arg(kind = Arg.Kind.REF) @Nullable String base) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "sync",
        "Fetch, update the main branch, and rebase this stack of branches onto it without what was merged.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.CAN_DESTROY,
        Spec.Trait.OPEN_WORLD);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    String current =
        Optional.ofNullable(repo.status().branch())
            .orElseThrow(
                () ->
                    new Failure(
                        ErrorCode.NOT_FOUND,
                        "HEAD is detached, so there is no branch to sync.",
                        "Switch to a branch first."));
    new BranchTip(repo).commit();
    Trunk trunk = Trunk.require(repo, args.base());
    TrunkUpdate update = TrunkUpdate.of(repo, trunk);
    Restack restack = new Restack(context, trunk, update.tip(), current);
    List<Step> steps = new ArrayList<>(update.steps());
    Outcome done =
        Outcome.of((update.summary() + " " + restack.summary()).strip())
            .with("base", trunk.name())
            .with("remote", trunk.remote())
            .with("base_commit", update.tip())
            .with("rebased", restack.rebased)
            .with("dropped", restack.merged.keySet().stream().map(Commit::hash).toList())
            .with("merged_branches", restack.emptied)
            .with("up_to_date", restack.rebased.isEmpty() && !update.moves());
    if (restack.rebased.isEmpty()) {
      return Plan.of(steps, (after, output) -> done).warning(update.warnings());
    }
    Rewrite rewrite = new Rewrite(restack.plan, context);
    Step rebase =
        rewrite
            .step("Rebase " + Words.list(restack.rebased, 12) + " onto " + update.name(), "rebase")
            .explained(restack.evidence())
            .keeping(restack.accountedFor());
    steps.add(rebase);
    return rewrite.plan(rebase, done).withSteps(steps).warning(update.warnings());
  }
}
