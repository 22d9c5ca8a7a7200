package gitagent.tools.stack;

import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Loss;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Step;
import gitagent.contract.Tool;
import gitagent.contract.Trial;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.text.Words;
import gitagent.tools.branch.LocalBranch;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

public final class CleanBranches implements Tool<CleanBranches.Args> {
  record Args(
      @Arg(kind = Arg.Kind.REF) @Nullable String base,
      @Arg(oneOf = {"merged", "gone"}) @Nullable String only) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "clean_branches",
        "Delete the branches that were merged, squash-merged, or are gone from their remote.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.CAN_DESTROY,
        Spec.Trait.OPEN_WORLD);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    Trunk trunk =
        Trunk.find(repo)
            .filter(main -> args.base() == null)
            .orElseGet(() -> Trunk.require(repo, args.base()));
    FinishedBranches finished = new FinishedBranches(context, trunk);
    List<String> warnings = new ArrayList<>(finished.warnings);
    List<FinishedBranches.Verdict> going = new ArrayList<>();
    for (FinishedBranches.Verdict verdict : finished.all) {
      LocalBranch branch = verdict.branch();
      if (!isWanted(verdict, args.only(), finished)) {
        continue;
      }
      if (branch.name().equals(repo.status().branch())) {
        warnings.add(
            branch.name() + " is kept, since you are on it. It is " + verdict.evidence() + ".");
      } else if (!branch.worktree().isEmpty()) {
        warnings.add(
            branch.name() + " is kept, since it is checked out at " + branch.worktree() + ".");
      } else {
        going.add(verdict);
      }
    }
    List<String> names = going.stream().map(verdict -> verdict.branch().name()).toList();
    Outcome done =
        Outcome.of(
                names.isEmpty()
                    ? "There is no branch to clean up."
                    : "Deleted " + Words.list(names, 10) + ".")
            .with("base", trunk.name())
            .with("deleted", names)
            .with("branches", going.stream().map(FinishedBranches.Verdict::toJson).toList());
    List<Step> steps = new ArrayList<>(finished.fetch.stream().toList());
    if (!going.isEmpty()) {
      steps.add(deleting(going, names));
    }
    if (going.stream().anyMatch(verdict -> verdict.reason() == FinishedBranches.Reason.GONE)) {
      warnings.add(
          "A branch that is gone from its remote may never have been merged. Ask for only the merged ones to keep it.");
    }
    return Plan.of(steps, (after, output) -> done).warning(warnings);
  }

  /** A branch can be both merged and gone. */
  private static boolean isWanted(
      FinishedBranches.Verdict verdict, @Nullable String only, FinishedBranches finished) {
    return only == null
        || (only.equals("gone")
            ? finished.gone(verdict.branch()).isPresent()
            : verdict.reason() != FinishedBranches.Reason.GONE);
  }

  private static Step deleting(List<FinishedBranches.Verdict> going, List<String> names) {
    boolean unmerged =
        going.stream().anyMatch(verdict -> verdict.reason() == FinishedBranches.Reason.GONE);
    return Step.git(
            "Delete " + Words.count(names.size(), "branch"),
            GitCommand.of("branch", "-D", "--").with(names))
        .tried(Trial.REFS_ONLY)
        .rated(unmerged ? Risk.DESTRUCTIVE : Risk.WRITE)
        .explained(
            going.stream()
                .map(verdict -> verdict.branch().name() + ": " + verdict.evidence())
                .collect(Collectors.joining("\n")))
        .keeping(
            going.stream()
                .flatMap(verdict -> verdict.merged().stream())
                .map(commit -> Loss.sourceOf(commit.hash()))
                .toList());
  }
}
