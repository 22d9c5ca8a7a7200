package gitagent.toolbox.stash;

import gitagent.git.Stash;
import gitagent.tool.Arg;
import gitagent.tool.Context;
import gitagent.tool.Outcome;
import gitagent.tool.Plan;
import gitagent.tool.Risk;
import gitagent.tool.Spec;
import gitagent.tool.Step;
import gitagent.tool.Tool;
import gitagent.tool.Trial;
import org.jspecify.annotations.Nullable;

final class StashDrop implements Tool<StashDrop.Args> {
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
        Step.of("Delete " + Stashes.title(stash), new Drop(stash))
            .rated(Risk.DESTRUCTIVE)
            .tried(Trial.REFS_ONLY),
        (after, output) ->
            Outcome.of(
                "Dropped " + Stashes.title(stash) + ".",
                "stash",
                stash.hash(),
                "message",
                stash.message()));
  }
}
