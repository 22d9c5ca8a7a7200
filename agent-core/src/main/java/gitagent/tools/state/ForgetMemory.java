package gitagent.tools.state;

import gitagent.contract.Context;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Step;
import gitagent.contract.Tool;
import gitagent.git.Repo;
import gitagent.knowledge.MemorySearch;
import gitagent.knowledge.review.ProjectState;
import gitagent.knowledge.review.Proposals;

/**
 * Forgets the memory that a reader has guessed at. Only a guess can call it, so it runs after the
 * person has read the memory and said yes.
 */
public final class ForgetMemory implements Tool<ForgetMemory.Args> {
  public static final String NAME = "forget_memory";

  record Args(String words) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        NAME,
        "Forget a memory.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.UNLISTED,
        Spec.Trait.DURING_OPERATION);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo().original();
    MemorySearch search = MemorySearch.of(repo, args.words(), true);
    if (search.found().size() != 1) {
      throw Forgetting.unsettled(args.words(), search);
    }
    return new Forgetting(
            new Proposals(ProjectState.of(context)),
            search.found().get(0),
            "said by the user: " + context.request().text(),
            true)
        .plan(
            step ->
                step.rated(Risk.WRITE)
                    .reaching(Step.Reach.OUTSIDE)
                    .explained(
                        "Undo does not reach memories, but reverting this version brings it back."),
            repo);
  }
}
