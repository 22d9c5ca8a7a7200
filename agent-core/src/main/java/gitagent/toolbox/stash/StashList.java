package gitagent.toolbox.stash;

import gitagent.git.Stash;
import gitagent.text.Words;
import gitagent.tool.Context;
import gitagent.tool.NoArguments;
import gitagent.tool.Outcome;
import gitagent.tool.Plan;
import gitagent.tool.Risk;
import gitagent.tool.Spec;
import gitagent.tool.Tool;
import java.util.List;
import java.util.stream.Collectors;

final class StashList implements Tool<NoArguments> {
  @Override
  public Spec<NoArguments> spec() {
    return Spec.of(
        "stash_list", "List stashes; show_commit shows one.", NoArguments.class, Risk.READ);
  }

  @Override
  public Plan plan(NoArguments args, Context context) {
    List<Stash> stashes = context.repo().stashes();
    return Plan.answer(
        Outcome.of(
                stashes.isEmpty() ? "No stashes." : Words.count(stashes.size(), "stash") + ".",
                "stashes",
                stashes)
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
