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
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import java.util.Optional;

public final class DeleteBranch implements Tool<DeleteBranch.Args> {
  record Args(@Arg(kind = Arg.Kind.REF) String name, boolean force) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "delete_branch",
        "Delete a local branch; force if it is not merged.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.CAN_DESTROY);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    String name = args.name();
    if (repo.branch().equals(Optional.of(name))) {
      throw new Failure(
          ErrorCode.NOT_ALLOWED,
          name + " is the branch you are on.",
          "Switch to another branch first.");
    }
    String tip = repo.refs().get(Branches.LOCAL + name);
    if (tip == null) {
      throw Branches.notFound(repo, name);
    }
    Branches.requireFree(repo, name);
    if (!args.force()) {
      requireMerged(repo, name, tip);
    }
    return Plan.of(
        Step.git(
                "Delete the branch " + name,
                GitCommand.of("branch", args.force() ? "-D" : "-d", name))
            .rated(args.force() ? Risk.DESTRUCTIVE : Risk.WRITE)
            .tried(Trial.REFS_ONLY),
        (after, output) ->
            Outcome.of("Deleted " + name + ", which was at " + Commit.abbreviate(tip) + ".")
                .with("branch", name)
                .with("commit", tip));
  }

  /** Whether the branch can be deleted without force. */
  public static boolean isMerged(Repo repo, String name) {
    return repo.isAncestor(Branches.LOCAL + name, mergedInto(repo, name));
  }

  /** Git's own rule: merged into its upstream, or with none into HEAD. */
  private static String mergedInto(Repo repo, String name) {
    String upstream = Branches.field(repo, name, "upstream");
    return repo.refs().containsKey(upstream) ? upstream : "HEAD";
  }

  private static void requireMerged(Repo repo, String name, String tip) {
    String into = mergedInto(repo, name);
    if (!repo.isAncestor(tip, into)) {
      String shown =
          into.equals("HEAD") ? repo.branch().orElse(into) : into.replaceFirst("refs/\\w+/", "");
      throw new Failure(
          ErrorCode.NOT_MERGED,
          name + " has commits that " + shown + " does not.",
          "Merge or push them first, or delete it with force, which lists what would be lost.");
    }
  }
}
