package gitagent.tools.history;

import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Tool;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.Repo;
import gitagent.tools.rewrite.Rewrite;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

public final class MoveCommits implements Tool<MoveCommits.Args> {
  record Args(
      @Arg(kind = Arg.Kind.COMMIT) List<String> refs,
      @Arg(kind = Arg.Kind.REF) @Nullable String to,
      @Arg(kind = Arg.Kind.COMMIT) @Nullable String before,
      @Arg(kind = Arg.Kind.COMMIT) @Nullable String after) {
    Args {
      if (refs.isEmpty() || Stream.of(to, before, after).filter(Objects::nonNull).count() != 1) {
        throw new Failure(
            ErrorCode.INVALID_ARGUMENTS,
            "move_commits needs commits in refs, and exactly one of to, before and after.",
            "to is a branch. before and after name a commit of this branch, and before means earlier.");
      }
    }
  }

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "move_commits",
        "Move commits or ranges to another branch, new or not, or before or after a commit of this one.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.CAN_DESTROY);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    BranchTip head = new BranchTip(repo);
    List<Commit> moved =
        args.refs().stream().flatMap(ref -> named(ref, head).stream()).distinct().toList();
    if (args.to() != null) {
      return new MoveToBranch(context, moved, args.to()).plan();
    }
    Commit mark =
        head.own(Objects.requireNonNull(args.before() == null ? args.after() : args.before()));
    if (moved.contains(mark)) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          mark.oneLine() + " is one of the commits to move.",
          "Name a commit that stays where it is.");
    }
    Reordering order = Reordering.of(head, moved, mark, args.before() == null);
    String where = (args.before() == null ? " after " : " before ") + mark.oneLine();
    if (order.changesNothing()) {
      return Plan.answer(
          BranchTip.outcome(
              repo, Outcome.of("That is" + where + " already.").with("moved", List.of())));
    }
    Rewrite rewrite = new Rewrite(order.plan(repo), context);
    return rewrite.plan(
        rewrite.step("Move " + words(moved) + where, "rebase"),
        Outcome.of("Moved " + words(moved) + where + ".")
            .with("moved", moved.stream().map(Commit::hash).toList()));
  }

  static String words(List<Commit> commits) {
    return commits.size() == 1 ? commits.get(0).oneLine() : commits.size() + " commits";
  }

  /** One commit, or those of a range, oldest first. */
  private static List<Commit> named(String ref, BranchTip head) {
    String[] ends = ref.startsWith(":/") ? new String[] {ref} : ref.split("\\.\\.", 2);
    if (ends.length == 1) {
      return List.of(head.own(ref));
    }
    String from = head.repo().require(ends[0].isEmpty() ? "HEAD" : ends[0]);
    String to = head.own(ends[1].isEmpty() ? "HEAD" : ends[1]).hash();
    List<Commit> commits = head.repo().log(List.of(to), List.of(from), "--topo-order", "--reverse");
    if (commits.isEmpty()) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          "The range " + ref + " holds no commit.",
          "The older end comes first and is left out, as in HEAD~2..HEAD.");
    }
    return commits;
  }
}
