package gitagent.tools.history;

import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Step;
import gitagent.contract.Tool;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.message.Draft;
import gitagent.message.MessageWriter;
import gitagent.parking.Carry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

public final class SquashCommits implements Tool<SquashCommits.Args> {
  record Args(Integer count, @Nullable String message) {
    Args {
      if (count < 2) {
        throw new Failure(
            ErrorCode.INVALID_ARGUMENTS,
            "count must be at least 2.",
            "Say how many of the last commits become one; reword_commit changes a single one.");
      }
    }
  }

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "squash_commits",
        "Combine the last count commits into one. Uncommitted work stays out.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.CAN_DESTROY);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    BranchTip head = new BranchTip(repo);
    String first =
        repo.resolve(head.commit() + "~" + (args.count() - 1))
            .orElseThrow(
                () ->
                    new Failure(
                        ErrorCode.INVALID_ARGUMENTS,
                        head.name() + " has fewer than " + args.count() + " commits.",
                        "show_commit_log lists them."));
    List<Commit> line = head.lineFrom(repo.commit(first), "squash");
    Draft draft =
        args.message() != null ? new Draft(args.message(), List.of()) : write(line, context);
    String message = draft.message();
    // Amending the oldest keeps its author and date, as a rebase does, and works for a first
    // commit.
    Step step =
        Step.git(
                "Squash the last " + line.size() + " commits of " + head.name() + " into one",
                GitCommand.of("reset", "--soft", first, "--"),
                Amend.command(message))
            .detailed(BranchTip.listing(line) + "\n\nMessage:\n" + message)
            .saying(message);
    return Plan.of(
            Carry.around(step, "squash", repo),
            BranchTip.reporting(
                Outcome.of("Squashed " + line.size() + " commits into one.")
                    .with("squashed", line.size())
                    .with("message", message)))
        .warning(draft.warnings())
        .pinning("message", message);
  }

  private static Draft write(List<Commit> newestFirst, Context context) {
    List<Commit> oldestFirst = new ArrayList<>(newestFirst);
    Collections.reverse(oldestFirst);
    String base = oldestFirst.get(0).parents().stream().findFirst().orElse(null);
    return MessageWriter.forSquash(context, base, oldestFirst);
  }
}
