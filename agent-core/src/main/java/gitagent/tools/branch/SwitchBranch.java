package gitagent.tools.branch;

import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Result;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Step;
import gitagent.contract.Tool;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.RefNames;
import gitagent.git.Repo;
import gitagent.git.SharedName;
import gitagent.text.Words;
import gitagent.tools.remote.LatestTip;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

public final class SwitchBranch implements Tool<SwitchBranch.Args> {
  record Args(@Arg("\"-\" is the previous branch") String name) {
    Args {
      if (name.isBlank() || (name.startsWith("-") && !name.equals("-"))) {
        throw new Failure(
            ErrorCode.INVALID_ARGUMENTS,
            "name may not be empty or start with \"-\".",
            "Give a branch's name, or \"-\" alone for the previous one.");
      }
    }
  }

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "switch_branch",
        "Switch to a branch, tag or commit, taking uncommitted edits along.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.EVERYDAY,
        Spec.Trait.CAN_DESTROY,
        Spec.Trait.OPEN_WORLD,
        Spec.Trait.REMEMBERED);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    Optional<String> from = repo.branch();
    String name = args.name().equals("-") ? previous(context) : args.name();
    for (SharedName shared : SharedName.in(repo, name)) {
      Optional<String> tag =
          shared.spelledOutIn(context.request().typed()).filter(("tags/" + name)::equals);
      if (tag.isPresent()) {
        return detached(repo, tag.get());
      }
    }
    if (from.equals(Optional.of(name))) {
      return Plan.answer(
          Outcome.of("Already on " + name + ".").with("branch", name).with("switched", false));
    }
    if (repo.refs().containsKey(Branches.LOCAL + name)) {
      Branches.requireFree(repo, name);
      return going(Step.git("Switch to " + name, GitCommand.of("switch", name)), repo);
    }
    if (args.name().equals("-")) {
      Step detach =
          Step.git(
              "Go back to " + Commit.abbreviate(name) + ", on no branch",
              GitCommand.of("switch", "--detach", name));
      return going(detach, repo);
    }
    Tracking tracking = tracking(repo, name).orElse(null);
    // With a local main, "origin/main" can only mean the commit that the remote has.
    if (tracking == null
        || tracking.local().equals("HEAD")
        || repo.refs().containsKey(Branches.LOCAL + tracking.local())) {
      return detached(repo, name);
    }
    RefNames.requireNew(repo, Branches.LOCAL, "branch", tracking.local());
    return LatestTip.of(repo, tracking.remote()).before(going(tracking.step(), repo));
  }

  private static Plan detached(Repo repo, String name) {
    LatestTip latest = LatestTip.of(repo, name);
    // HEAD means "here", and nobody who says so wants to leave their branch.
    String commit =
        repo.resolve(latest.revision())
            .filter(found -> !name.matches("HEAD|@"))
            .orElseThrow(() -> Branches.notFound(repo, name));
    String subject = repo.commit(commit).oneLine();
    String what = commit.startsWith(name) ? subject : name + " (" + subject + ")";
    return latest.before(
        going(
            Step.git(
                "Check out " + what + ", on no branch", GitCommand.of("switch", "--detach", name)),
            repo));
  }

  private static Plan going(Step step, Repo repo) {
    Optional<String> from = repo.branch();
    return Plan.of(
        step.explained(repo.shownStatus().isClean() ? "" : "Your uncommitted changes come along.")
            .carrying(repo.status().edited()),
        (after, output) -> {
          Optional<String> branch = after.branch();
          return Outcome.of(
                  branch
                      .map(name -> "Switched to " + name + ".")
                      .orElseGet(
                          () ->
                              "HEAD is detached at "
                                  + after.commit("HEAD").oneLine()
                                  + ". To commit here, create a branch first."))
              .with("branch", branch)
              .with("hash", after.resolve("HEAD"))
              .with("previous", from)
              .with("switched", true);
        });
  }

  /** The branch that was checked out before this one, or the commit if there was none. */
  private static String previous(Context context) {
    Repo repo = context.repo();
    // Git notes a switch to the branch one is on, so "-" then stays. We skip those, and remember.
    Optional<String> stayed =
        context.history().stream()
            .filter(result -> result.tool().equals("switch_branch") && result.outcome() != null)
            .reduce((earlier, later) -> later)
            .map(Result::outcome)
            .filter(outcome -> !outcome.data().path("switched").asBoolean())
            .map(outcome -> outcome.data().path("branch").asText());
    if (stayed.isPresent() && stayed.equals(repo.branch())) {
      return stayed.get();
    }
    String ref =
        repo.attempt(GitCommand.of("rev-parse", "--symbolic-full-name", "@{-1}")).out().strip();
    return ref.startsWith(Branches.LOCAL)
        ? ref.substring(Branches.LOCAL.length())
        : repo.resolve("@{-1}")
            .orElseThrow(
                () ->
                    new Failure(
                        ErrorCode.NOT_FOUND,
                        "There is no previous branch to go back to.",
                        "Name the branch; list_branches shows them."));
  }

  private record Tracking(String local, String remote) {
    Step step() {
      return Step.git(
          "Create " + local + ", tracking " + remote + ", and switch to it",
          GitCommand.of("switch", "-c", local, "--track", remote));
    }
  }

  /** The remote branch that "topic" or "origin/topic" means. */
  private static Optional<Tracking> tracking(Repo repo, String name) {
    List<Tracking> found = new ArrayList<>();
    for (String remote : repo.text(GitCommand.of("remote")).lines().toList()) {
      String local = name.startsWith(remote + "/") ? name.substring(remote.length() + 1) : name;
      if (repo.refs().containsKey(Branches.REMOTE + remote + "/" + local)) {
        Tracking tracking = new Tracking(local, remote + "/" + local);
        if (repo.config("checkout.defaultremote").equals(Optional.of(remote))) {
          return Optional.of(tracking);
        }
        found.add(tracking);
      }
    }
    if (found.size() > 1) {
      throw new Failure(
          ErrorCode.AMBIGUOUS,
          "Several remotes have a branch called " + name + ".",
          "Say which: " + Words.list(found.stream().map(Tracking::remote).toList(), 10) + ".");
    }
    return found.stream().findFirst();
  }
}
