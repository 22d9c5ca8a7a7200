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
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.text.Words;
import gitagent.tools.stack.Stacks;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

public final class SquashCommits implements Tool<SquashCommits.Args> {
  record Args(
      @Nullable Integer count,
      @Arg(kind = Arg.Kind.COMMIT) @Nullable String ref,
      boolean branch,
      @Arg(kind = Arg.Kind.MESSAGE) @Nullable String message) {
    Args {
      if (count != null && count < 2) {
        throw new Failure(
            ErrorCode.INVALID_ARGUMENTS,
            "count must be at least 2.",
            "Say how many of the last commits become one; reword_commit changes a single one.");
      }
      if (branch == (count != null || ref != null)) {
        throw new Failure(
            ErrorCode.INVALID_ARGUMENTS,
            "squash_commits needs count or ref, or else branch alone.",
            "Give count for the last commits, ref for one commit and its parent, or branch for all of this branch's.");
      }
    }
  }

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "squash_commits",
        "Combine into one: the last count commits, ref and its parent, or the whole branch.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.CAN_DESTROY);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    BranchTip head = new BranchTip(repo);
    String newest = args.ref() == null ? head.commit() : head.own(args.ref()).hash();
    List<Commit> own = args.branch() ? Stacks.ownCommits(repo) : List.of();
    int count = args.branch() ? own.size() : Objects.requireNonNullElse(args.count(), 2);
    if (count < 2) {
      return Plan.answer(
          BranchTip.outcome(
              repo,
              Outcome.of(
                      head.name()
                          + " has "
                          + Words.count(count, "commit")
                          + " of its own, so there is nothing to squash.")
                  .with("squashed", 0)));
    } else if (own.stream().anyMatch(commit -> commit.parents().size() > 1)) {
      // The one commit goes on the newest that the branch has merged from its base.
      String base = repo.text(GitCommand.of("merge-base", Stacks.baseOf(repo), newest)).strip();
      return new Squash(context, own, List.of(), base, false).plan(args.message());
    }
    String first =
        repo.resolve(newest + "~" + (count - 1))
            .orElseThrow(
                () ->
                    new Failure(
                        ErrorCode.INVALID_ARGUMENTS,
                        head.name()
                            + " has fewer than "
                            + count
                            + " commits"
                            + (args.ref() == null ? "." : " up to " + args.ref() + "."),
                        "show_commit_log lists them."));
    List<Commit> line = head.oldestFirstFrom(repo.commit(first), "squash");
    return new Squash(
            context,
            line.subList(0, count),
            line.subList(count, line.size()),
            null,
            args.ref() != null)
        .plan(args.message());
  }
}
