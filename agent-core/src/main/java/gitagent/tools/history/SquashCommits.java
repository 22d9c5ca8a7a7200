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
import gitagent.message.Draft;
import gitagent.message.MessageWriter;
import gitagent.text.Words;
import gitagent.tools.rewrite.Rewrite;
import gitagent.tools.rewrite.RewritePlan;
import gitagent.tools.rewrite.Trailers;
import gitagent.tools.stack.Stacks;
import gitagent.worktree.EditedTree;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

public final class SquashCommits implements Tool<SquashCommits.Args> {
  record Args(
      @Nullable Integer count,
      @Arg(kind = Arg.Kind.REF) @Nullable String ref,
      boolean branch,
      @Nullable String message) {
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
    int count =
        args.branch()
            ? Stacks.ownCommits(repo).size()
            : Objects.requireNonNullElse(args.count(), 2);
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
    List<Commit> joined = line.subList(0, count);
    List<Commit> later = line.subList(count, line.size());
    Draft draft =
        args.message() != null
            ? new Draft(args.message(), List.of())
            : MessageWriter.forSquash(
                context, line.get(0).parents().stream().findFirst().orElse(null), joined);
    String message = Trailers.kept(repo, draft.message(), joined);
    RewritePlan plan = new RewritePlan(repo);
    // The oldest gives its author and date, as in a rebase.
    String squashed = plan.remake(line.get(0), EditedTree.of(newest), message);
    joined.forEach(commit -> plan.succeed(commit, squashed));
    if (args.ref() == null) {
      // A branch that ends among them would gain commits that nobody meant for it.
      joined.subList(0, count - 1).forEach(plan::keepBranchesAt);
    }
    Rewrite rewrite = new Rewrite(plan.endAt(plan.replay(later, squashed)), context);
    String words =
        later.isEmpty()
            ? "Squash the last " + count + " commits of " + head.name() + " into one"
            : "Squash " + count + " commits into one" + BranchTip.replaying(later);
    List<Commit> shown = new ArrayList<>(joined);
    Collections.reverse(shown);
    return rewrite
        .plan(
            rewrite
                .step(words, "squash")
                .detailed(BranchTip.listing(shown) + "\n\nMessage:\n" + message)
                .saying(draft.message()),
            Outcome.of("Squashed " + count + " commits into one.")
                .with("squashed", count)
                .with("message", message))
        .warning(draft.warnings())
        .pinning("message", draft.message());
  }
}
