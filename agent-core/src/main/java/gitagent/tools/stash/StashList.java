package gitagent.tools.stash;

import gitagent.contract.Context;
import gitagent.contract.NoArguments;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Tool;
import gitagent.git.Stash;
import gitagent.text.Words;
import java.util.List;
import java.util.stream.Collectors;

public final class StashList implements Tool<NoArguments> {
  @Override
  public Spec<NoArguments> spec() {
    return Spec.of(
        "stash_list", "List stashes; show_commit shows one.", NoArguments.class, Risk.READ);
  }

  @Override
  public Plan plan(NoArguments args, Context context) {
    List<Stash> stashes = context.repo().stashes();
    return Plan.answer(
        Outcome.of(stashes.isEmpty() ? "No stashes." : Words.count(stashes.size(), "stash") + ".")
            .with("stashes", stashes)
            .showing(
                stashes.stream()
                    .map(
                        stash ->
                            stash.name()
                                + "  "
                                + stash.date().substring(0, 10)
                                + "  "
                                + stash.message())
                    .collect(Collectors.joining("\n"))));
  }
}
