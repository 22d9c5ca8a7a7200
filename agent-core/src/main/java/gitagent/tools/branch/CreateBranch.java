package gitagent.tools.branch;

import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Step;
import gitagent.contract.Tool;
import gitagent.contract.Trial;
import gitagent.git.GitCommand;
import gitagent.git.RefNames;
import gitagent.git.Repo;
import gitagent.tools.remote.LatestTip;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

public final class CreateBranch implements Tool<CreateBranch.Args> {
  record Args(
      @Arg(kind = Arg.Kind.REF) String name,
      @Arg(kind = Arg.Kind.COMMIT) @Nullable String start,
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
        Spec.Trait.CAN_DESTROY,
        Spec.Trait.OPEN_WORLD);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    RefNames.requireNew(repo, Branches.LOCAL, "branch", args.name());
    if (args.start() == null && args.switches()) {
      return plan(args, repo);
    }
    LatestTip latest = LatestTip.of(repo, Objects.requireNonNullElse(args.start(), "HEAD"));
    latest.require();
    return latest.before(plan(args, repo));
  }

  private static Plan plan(Args args, Repo repo) {
    String start = args.start();
    GitCommand create =
        args.switches()
            ? GitCommand.of("switch", "-c", args.name())
            : GitCommand.of("branch", args.name());
    Step step =
        Step.git(
            "Create the branch "
                + args.name()
                + (start == null ? "" : " from " + start)
                + (args.switches() ? " and switch to it" : ""),
            start == null ? create : create.with(start));
    return Plan.of(
        start != null && args.switches()
            ? step.carrying(repo.status().edited())
            : step.tried(Trial.REFS_ONLY),
        (after, output) ->
            Outcome.of("Created " + args.name() + (args.switches() ? " and switched to it." : "."))
                .with("branch", args.name())
                .with("commit", after.resolve(Branches.LOCAL + args.name()))
                .with("switched", args.switches()));
  }
}
