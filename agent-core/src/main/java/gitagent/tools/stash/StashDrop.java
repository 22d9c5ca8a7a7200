package gitagent.tools.stash;

import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Step;
import gitagent.contract.Tool;
import gitagent.contract.Trial;
import gitagent.git.Stash;
import org.jspecify.annotations.Nullable;

public final class StashDrop implements Tool<StashDrop.Args> {
  record Args(@Arg(kind = Arg.Kind.REF) @Nullable String stash) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "stash_drop",
        "Delete a stash, by default the newest.",
        Args.class,
        Risk.DESTRUCTIVE,
        Spec.Trait.REMEMBERED);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Stash stash = Stashes.find(context.repo(), args.stash());
    return Plan.of(
        Step.of("Delete " + Stashes.title(stash), new DropStash(stash))
            .rated(Risk.DESTRUCTIVE)
            .tried(Trial.REFS_ONLY),
        (after, output) ->
            Outcome.of("Dropped " + Stashes.title(stash) + ".")
                .with("stash", stash.hash())
                .with("message", stash.message()));
  }
}
