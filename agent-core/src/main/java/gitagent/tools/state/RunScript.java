package gitagent.tools.state;

import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Tool;
import gitagent.knowledge.Script;
import gitagent.knowledge.View;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A workflow's script step. Only a workflow can call it. */
public final class RunScript implements Tool<RunScript.Args> {
  static final String NAME = "run_script";

  record Args(String name, @Nullable List<String> args, @Nullable Map<String, String> inputs) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        NAME,
        "Run an accepted script.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.UNLISTED,
        Spec.Trait.OPEN_WORLD,
        Spec.Trait.DURING_OPERATION);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Script script =
        Script.find(
            View.of(context),
            args.name(),
            Objects.requireNonNullElse(args.args(), List.of()),
            Objects.requireNonNullElse(args.inputs(), Map.of()),
            false);
    return Plan.of(
            script.step("Run the script " + args.name()),
            (repo, output) ->
                Outcome.of("The script " + args.name() + " passed.")
                    .with("script", args.name())
                    .with("output", output)
                    .showing(output))
        .warning(List.of(Script.WARNING));
  }
}
