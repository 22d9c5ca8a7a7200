package gitagent.tools.cases;

import gitagent.cases.CaseKeeper;
import gitagent.contract.Action;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Step;
import gitagent.contract.Tool;
import gitagent.contract.Trial;
import gitagent.git.GitHooks;
import gitagent.git.GitWriter;
import gitagent.journal.log.TypedRequest;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the last request as a case. It counts as a read, since it changes nothing that the user
 * owns. Only a person can say that a result was right, so no model or client can call it.
 */
public final class KeepCase implements Tool<KeepCase.Args> {
  public static final String NAME = "keep_case";

  record Args(@Nullable String name) {}

  private record Keep(CaseKeeper keeper, String name) implements Action {
    @Override
    public List<String> commands() {
      return List.of();
    }

    @Override
    public String apply(GitWriter git) {
      keeper.keep(name);
      return "";
    }
  }

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        NAME,
        "Keep the last request as a case.",
        Args.class,
        Risk.READ,
        Spec.Trait.UNLISTED,
        Spec.Trait.DURING_OPERATION);
  }

  @Override
  public Plan plan(Args args, Context context) {
    CaseKeeper keeper = new CaseKeeper(context.repo().original());
    TypedRequest request = keeper.request();
    String name = keeper.name(args.name());
    String title = request.title();
    List<String> warnings = new ArrayList<>();
    if (request.operations().isEmpty()) {
      warnings.add(
          "That request changed nothing, so the case checks only that it succeeds and changes nothing.");
    } else if (!request.scripts().isEmpty() || GitHooks.areSetUp(context.repo())) {
      warnings.add("A case runs no script or hook, so it fails if one of them shaped this result.");
    }
    Outcome outcome =
        Outcome.of(
                "Kept \""
                    + title
                    + "\" as the case "
                    + name
                    + ". `git-agent state compare ID` runs it under a version or a candidate.")
            .with("case", name)
            .with("request", request.words())
            .warning(warnings);
    return Plan.of(
        Step.of("Keep \"" + title + "\" as the case " + name, new Keep(keeper, name))
            .rated(Risk.READ)
            .tried(Trial.IMPOSSIBLE),
        (after, output) -> outcome);
  }
}
