package gitagent.tools.history;

import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Tool;
import gitagent.git.Repo;
import gitagent.tools.remote.LatestTip;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

public final class MergeBranch implements Tool<MergeBranch.Args> {
  record Args(
      @Arg(kind = Arg.Kind.BRANCH_FIRST) String target,
      boolean allowUncommitted,
      @Arg(oneOf = {"no-ff", "ff-only", "squash"}) @Nullable String mode,
      @Arg(kind = Arg.Kind.MESSAGE) @Nullable String message) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "merge_branch",
        "Merge target into the current branch.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.EVERYDAY,
        Spec.Trait.CAN_DESTROY,
        Spec.Trait.OPEN_WORLD);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    LatestTip latest = LatestTip.of(repo, args.target());
    return latest.before(plan(args, latest.require(), context));
  }

  private static Plan plan(Args args, String target, Context context) {
    Repo repo = context.repo();
    BranchTip.requireCleanUnless(args.allowUncommitted() || repo.isOn("merge.autostash"), context);
    String head = repo.status().head();
    if (head != null && repo.isAncestor(target, head)) {
      return Plan.answer(upToDate(repo, args.target()));
    }
    // Models fill unused arguments with empty text.
    String message = args.message() == null || args.message().isBlank() ? null : args.message();
    Merge merge = new Merge(repo, args.target(), target, List.of(args.target()));
    return switch (Objects.requireNonNullElse(args.mode(), "")) {
      case "squash" -> SquashMerge.plan(merge, message, context);
      case "no-ff" -> merge.plan(Merge.FastForward.NEVER, message);
      case "ff-only" -> merge.plan(Merge.FastForward.ONLY, message);
      default -> merge.plan(Merge.FastForward.configured(repo), message);
    };
  }

  static Outcome upToDate(Repo repo, String name) {
    return BranchTip.outcome(
        repo,
        Outcome.of(new BranchTip(repo).name() + " is already up to date with " + name + ".")
            .with("up_to_date", true));
  }
}
