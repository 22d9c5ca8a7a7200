package gitagent.tools.history;

import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.Repo;
import gitagent.parking.Carry;
import gitagent.tools.part.ChosenParts;
import gitagent.tools.part.PartTool;
import gitagent.tools.part.Selection;
import gitagent.tools.part.WorkHunks;
import gitagent.tools.rewrite.Trailers;
import java.util.List;
import org.jspecify.annotations.Nullable;

public final class AmendCommit implements PartTool<AmendCommit.Args> {
  record Args(
      @Arg(kind = Arg.Kind.MESSAGE) @Nullable String message,
      @Arg(kind = Arg.Kind.PATH) @Nullable List<String> paths,
      @Arg("Name <email>") @Nullable String author,
      @Arg(kind = Arg.Kind.COMMIT) @Nullable String ref,
      @Nullable List<String> hunks,
      @Nullable String lines,
      @Arg(
              unlisted = true,
              oneOf = {"staged", "tracked", "all"})
          @Nullable String take,
      @Arg(unlisted = true) boolean signoff)
      implements Selection.Given {
    Args {
      if (take == null ? signoff : ref != null || paths != null || hunks != null || lines != null) {
        throw new Failure(
            ErrorCode.INVALID_ARGUMENTS,
            "signoff needs take, and take is for whole files and the last commit.",
            "Use `git-agent commit --amend`.");
      }
      // Anything else git would take for a pattern, and pick an author that was never shown.
      if (author != null && !author.matches("[^<>\\n]*[^<>\\s] *<[^<>\\n]+>")) {
        throw new Failure(
            ErrorCode.INVALID_ARGUMENTS,
            "An author is a name and an address.",
            "Write it as Name <name@example.com>.");
      }
    }

    /** With nothing else asked for, what is staged goes in. */
    boolean takesIndex() {
      return message == null
          && author == null
          && selection().paths().isEmpty()
          && !selection().isPartial();
    }
  }

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "amend_commit",
        "Change the last commit, or ref. With no other arguments, folds in what is staged.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.CAN_DESTROY);
  }

  @Override
  public WorkHunks.Side side() {
    return WorkHunks.Side.EITHER_TO_KEEP;
  }

  @Override
  public String verb() {
    return "Fold in";
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    Carry.refuseUnfinished(repo);
    BranchTip head = new BranchTip(repo);
    Commit target = args.ref() == null ? repo.commit(head.commit()) : head.own(args.ref());
    // Someone who has had the whole message in an editor means to drop what they took out.
    String message =
        args.message() == null || args.take() != null
            ? args.message()
            : Trailers.kept(repo, args.message(), List.of(target));
    Amend amend = new Amend(context, target, message, args.author());
    Plan plan;
    if (args.take() != null) {
      plan = amend.asGitWould(args.take(), args.signoff());
    } else if (args.selection().isPartial()) {
      try (ChosenParts parts = new ChosenParts(repo, args.selection(), side())) {
        plan = amend.withParts(parts);
      }
    } else if (args.takesIndex()) {
      plan = amend.withIndex();
    } else {
      plan = amend.withFiles(args.selection().paths());
    }
    return plan.withSteps(plan.steps().stream().map(step -> step.saying(args.message())).toList());
  }
}
