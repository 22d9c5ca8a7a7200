package gitagent.tools.history;

import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Step;
import gitagent.contract.Tool;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.Reflog;
import gitagent.git.Repo;
import gitagent.host.Exit;
import gitagent.secret.Redactor;
import gitagent.tools.branch.Branches;
import gitagent.tools.remote.Upstream;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A fetch, then a merge or rebase of the very commit that was previewed. */
public final class Pull implements Tool<Pull.Args> {
  record Args(@Arg(oneOf = {"merge", "rebase", "ff-only"}) @Nullable String strategy) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "pull",
        "Update the current branch from its upstream. Carries uncommitted work.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.EVERYDAY,
        Spec.Trait.CAN_DESTROY,
        Spec.Trait.OPEN_WORLD);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    String branch = branch(repo);
    Upstream upstream = Upstream.of(repo, branch).orElseThrow(() -> noUpstream(repo, branch));
    String tip = upstream.peek(repo.original());
    Step fetch = upstream.fetching(repo, Branches.field(repo, branch, "upstream"), tip);
    String head = repo.status().head();
    if (head != null && repo.isAncestor(tip, head)) {
      return Plan.of(fetch, (after, output) -> MergeBranch.upToDate(after, upstream.name()));
    }
    boolean diverged = head != null && !repo.isAncestor(head, tip);
    Optional<String> strategy =
        Optional.ofNullable(args.strategy()).or(() -> configured(repo, branch));
    if (diverged && strategy.isEmpty()) {
      throw diverged(repo, branch, upstream, tip);
    }
    Plan plan;
    if (diverged && strategy.equals(Optional.of("rebase"))) {
      plan = rebase(context, branch, upstream, tip);
    } else {
      String title =
          "Merge branch '" + upstream.branch() + "' of " + upstream.remote() + " into " + branch;
      Merge.FastForward mode = fastForward(repo, strategy.orElse("merge"));
      boolean commits = diverged || mode == Merge.FastForward.NEVER;
      plan =
          new Merge(
                  repo,
                  upstream.name(),
                  tip,
                  commits ? List.of("-m", Redactor.redact(title), tip) : List.of(tip))
              .plan(mode);
    }
    return plan.withSteps(Stream.concat(Stream.of(fetch), plan.steps().stream()).toList());
  }

  /** As git does, this leaves behind the commits that the upstream once had and has dropped. */
  private static Plan rebase(Context context, String branch, Upstream upstream, String tip) {
    Repo repo = context.repo();
    Exit<String> fork =
        repo.attempt(GitCommand.of("merge-base", "--fork-point", branch + "@{upstream}", "HEAD"));
    String forkPoint = fork.out().strip();
    return Rebase.onto(
        context,
        upstream.name(),
        tip,
        fork.ok() && !repo.isAncestor(forkPoint, tip) ? forkPoint : tip,
        rebaseSetting(repo, branch).filter(Set.of("merges", "m")::contains).isPresent());
  }

  /** The strategy that git's own pull would take on diverged branches, if it would take one. */
  private static Optional<String> configured(Repo repo, String branch) {
    Optional<String> ff = repo.config("pull.ff");
    if (ff.equals(Optional.of("only"))) {
      return Optional.of("ff-only");
    }
    return rebaseSetting(repo, branch)
        .map(value -> Merge.isOff(value) ? "merge" : "rebase")
        .or(() -> ff.map(value -> "merge"));
  }

  private static Optional<String> rebaseSetting(Repo repo, String branch) {
    return repo.config("branch." + branch + ".rebase").or(() -> repo.config("pull.rebase"));
  }

  private static Merge.FastForward fastForward(Repo repo, String strategy) {
    if (!strategy.equals("merge")) {
      return Merge.FastForward.ONLY;
    }
    Optional<String> pull = repo.config("pull.ff");
    return pull.isPresent()
        ? Merge.FastForward.of(pull.filter(value -> !value.equals("only")))
        : Merge.FastForward.of(repo.config("merge.ff"));
  }

  private static String branch(Repo repo) {
    String branch = repo.status().branch();
    if (branch == null) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          "HEAD is detached, so there is no branch to pull into.",
          "Switch to a branch first.");
    }
    return branch;
  }

  private static Failure noUpstream(Repo repo, String branch) {
    boolean remotes = !repo.remotes().isEmpty();
    return new Failure(
        ErrorCode.NOT_FOUND,
        branch + " has no upstream to pull from.",
        remotes
            ? "A first push sets one. To take in another branch, fetch, then merge_branch or rebase_branch."
            : "Add a remote with `git remote add origin URL`, then push.");
  }

  private static Failure diverged(Repo repo, String branch, Upstream upstream, String tip) {
    String[] counts =
        repo.text(GitCommand.of("rev-list", "--count", "--left-right", "HEAD..." + tip, "--"))
            .strip()
            .split("\t", 2);
    return new Failure(
        ErrorCode.AMBIGUOUS,
        branch
            + " and "
            + upstream.name()
            + " have diverged, with "
            + counts[0]
            + " and "
            + counts[1]
            + " commits of their own. Merge or rebase?",
        Reflog.onceHeld(repo, branch, List.of(tip))
            ? "Either would bring back commits that were rewritten or dropped here. To publish that, push with force, which lists what it drops."
            : "Pull again with the strategy merge or rebase, or set pull.rebase in git's config.");
  }
}
