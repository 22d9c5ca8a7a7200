package gitagent.toolbox.branch;

import gitagent.git.GitCommand;
import gitagent.git.RefNames;
import gitagent.git.Repo;
import gitagent.tool.Arg;
import gitagent.tool.Context;
import gitagent.tool.Forecast;
import gitagent.tool.Intent;
import gitagent.tool.Outcome;
import gitagent.tool.Plan;
import gitagent.tool.Risk;
import gitagent.tool.Spec;
import gitagent.tool.Step;
import gitagent.tool.Tool;
import java.util.List;
import org.jspecify.annotations.Nullable;

final class CreateBranch implements Tool<CreateBranch.Args> {
  record Args(
      @Arg(kind = Arg.Kind.REF) String name,
      @Arg(kind = Arg.Kind.REF) @Nullable String start,
      @Nullable Boolean switch_) {
    boolean switches() {
      return !Boolean.FALSE.equals(switch_);
    }
  }

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "create_branch",
        "Create a branch, and switch to it unless switch is false.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.EVERYDAY,
        Spec.Trait.CAN_DESTROY);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    RefNames.requireNew(repo, Branches.LOCAL, "branch", args.name());
    Step step = step(args);
    if (args.start() != null) {
      String start = repo.require(args.start());
      step =
          args.switches() ? Checkout.onto(start, step, repo) : step.showing(List.of("at " + start));
    } else if (!args.switches()) {
      repo.require("HEAD");
    }
    return landing(
        args,
        Plan.of(
            step,
            (after, output) ->
                Outcome.of(
                    "Created " + args.name() + (args.switches() ? " and switched to it." : "."),
                    "branch",
                    args.name(),
                    "commit",
                    after.resolve(Branches.LOCAL + args.name()),
                    "switched",
                    args.switches())));
  }

  @Override
  public Plan sketch(Args args, Context context, Forecast forecast) {
    return landing(args, Plan.sketch(step(args)));
  }

  private static Plan landing(Args args, Plan plan) {
    return args.switches() ? plan.landingOn(args.name()) : plan;
  }

  private static Step step(Args args) {
    GitCommand create =
        args.switches()
            ? GitCommand.of("switch", "-c", args.name())
            : GitCommand.of("branch", args.name());
    String start = args.start();
    return Step.git(
            "Create the branch "
                + args.name()
                + (start == null ? "" : " from " + start)
                + (args.switches() ? " and switch to it" : ""),
            start == null ? create : create.with(start))
        .meaning(new Intent.CreatesBranch(args.name()));
  }
}
