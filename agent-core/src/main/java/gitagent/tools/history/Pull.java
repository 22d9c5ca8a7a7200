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
import gitagent.git.ConfigEntry;
import gitagent.git.GitCommand;
import gitagent.git.Reflog;
import gitagent.git.Repo;
import gitagent.secret.Redactor;
import gitagent.tools.branch.Branches;
import gitagent.tools.remote.Upstream;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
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
      Merge.FastForward mode = fastForward(repo, strategy.orElse("merge"));
      boolean commits = diverged || mode == Merge.FastForward.NEVER;
      plan =
          new Merge(
                  repo,
                  upstream.name(),
                  tip,
                  commits
                      ? List.of("--no-log", "-m", message(repo, upstream, tip), tip)
                      : List.of(tip))
              .plan(mode);
    }
    List<String> merged = ConfigEntry.values(repo, "branch." + branch + ".merge");
    return plan.withSteps(Stream.concat(Stream.of(fetch), plan.steps().stream()).toList())
        .warning(
            merged.stream().distinct().count() > 1
                ? List.of(
                    "Several upstream branches are set, and only "
                        + upstream.name()
                        + " is pulled.")
                : List.of())
        .warning(
            diverged && repo.config(rebaseKey(repo, branch)).orElse("").matches("i|interactive")
                ? List.of(
                    "The setting "
                        + rebaseKey(repo, branch)
                        + " is not followed in full. No list of commits opens in an editor.")
                : List.of());
  }

  /** Git words it, so that merge.log and merge.suppressDest count. */
  private static String message(Repo repo, Upstream upstream, String tip) {
    String fetched =
        "\t\tbranch '" + upstream.branch() + "' of " + Redactor.redact(upstream.remote());
    return repo.text(GitCommand.of("fmt-merge-msg").input(tip + fetched + "\n"))
        .lines()
        // These lines tell of a signed tag or a branch's authors, and are meant for an editor.
        .filter(line -> !line.startsWith("# "))
        .collect(Collectors.joining("\n"));
  }

  /** As git does, this leaves behind the commits that the upstream once had and has dropped. */
  private static Plan rebase(Context context, String branch, Upstream upstream, String tip) {
    Repo repo = context.repo();
    return Rebase.onto(
        context,
        upstream.name(),
        tip,
        Rebase.forkPoint(repo, branch + "@{upstream}", tip),
        repo.config(rebaseKey(repo, branch)).orElse("").matches("m|merges"));
  }

  /** The strategy that git's own pull would take on diverged branches, if it would take one. */
  private static Optional<String> configured(Repo repo, String branch) {
    Optional<String> ff = repo.config("pull.ff");
    if (ff.equals(Optional.of("only"))) {
      return Optional.of("ff-only");
    }
    String rebase = rebaseKey(repo, branch);
    return repo.config(rebase)
        .map(value -> repo.isOff(rebase) ? "merge" : "rebase")
        .or(() -> ff.map(value -> "merge"));
  }

  private static String rebaseKey(Repo repo, String branch) {
    String own = "branch." + branch + ".rebase";
    return repo.config(own).isPresent() ? own : "pull.rebase";
  }

  private static Merge.FastForward fastForward(Repo repo, String strategy) {
    if (!strategy.equals("merge")) {
      return Merge.FastForward.ONLY;
    }
    if (repo.config("pull.ff").isEmpty()) {
      return Merge.FastForward.configured(repo);
    }
    // Someone who asks for a merge outright has overruled pull.ff=only.
    return repo.isOff("pull.ff") ? Merge.FastForward.NEVER : Merge.FastForward.IF_POSSIBLE;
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
