package gitagent.toolbox.history;

import gitagent.git.Repo;
import gitagent.tool.Arg;
import gitagent.tool.Context;
import gitagent.tool.Outcome;
import gitagent.tool.Plan;
import gitagent.tool.Risk;
import gitagent.tool.Spec;
import gitagent.tool.Tool;
import java.util.List;
import org.jspecify.annotations.Nullable;

final class MergeBranch implements Tool<MergeBranch.Args> {
  record Args(@Arg(kind = Arg.Kind.REF) String target, @Nullable Boolean allowUncommitted) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "merge_branch",
        "Merge target into the current branch.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.EVERYDAY,
        Spec.Trait.CAN_DESTROY);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    String target = repo.require(args.target());
    Head.requireCleanUnless(args.allowUncommitted(), context);
    String head = repo.status().head();
    if (head != null && repo.isAncestor(target, head)) {
      return Plan.answer(upToDate(repo, args.target()));
    }
    return new Merge(repo, args.target(), target, List.of(args.target()))
        .plan(Merge.FastForward.of(repo.config("merge.ff")));
  }

  static Outcome upToDate(Repo repo, String name) {
    return Head.outcome(
        repo,
        new Head(repo).name() + " is already up to date with " + name + ".",
        "up_to_date",
        true);
  }
}
