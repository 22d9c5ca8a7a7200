package gitagent.tools.history;

import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Step;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.host.Exit;
import gitagent.parking.Carry;
import gitagent.text.Words;
import gitagent.tools.rewrite.RebaseCommand;
import gitagent.tools.rewrite.Rewrite;
import gitagent.tools.rewrite.RewritePlan;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The plan of moving the branch's own commits onto a commit that it does not contain yet. */
final class Rebase {
  private static final String KEEP_MERGES = "rebase.rebasemerges";

  private Rebase() {}

  /** The newest commit of HEAD's that a ref once held and its tip has dropped, or else that tip. */
  static String forkPoint(Repo repo, String ref, String tip) {
    Exit<String> fork = repo.attempt(GitCommand.of("merge-base", "--fork-point", ref, "HEAD"));
    return fork.ok() && !repo.isAncestor(fork.out().strip(), tip) ? fork.out().strip() : tip;
  }

  /**
   * It leaves behind the commits up to {@code upstream}, and those whose change is there already.
   */
  static Plan onto(Context context, String name, String onto, String upstream, boolean keepMerges) {
    Repo repo = context.repo();
    BranchTip head = new BranchTip(repo);
    List<Commit> own = head.beyond(List.of(onto, upstream));
    long replayed = own.stream().filter(commit -> commit.parents().size() < 2).count();
    String what = Words.count(replayed, "commit") + " of " + head.name() + " onto " + name;
    String words = own.isEmpty() ? "Move " + head.name() + " to " + name : "Rebase " + what;
    Outcome done =
        Outcome.of(
                own.isEmpty()
                    ? "Moved " + head.name() + " to " + name + "."
                    : "Rebased " + what + ".")
            .with("onto", name)
            .with("commits", replayed);
    boolean cousins = repo.config(KEEP_MERGES).equals(Optional.of("rebase-cousins"));
    boolean configured = repo.config(KEEP_MERGES).isPresent() && !repo.isOff(KEEP_MERGES);
    if ((keepMerges || configured) && replayed < own.size()) {
      // A plan holds no merge commits, so git writes this list itself.
      GitCommand rebase =
          RebaseCommand.starting(repo)
              .withIf(repo.isOn("rebase.updaterefs"), "--update-refs")
              .with(cousins ? "--rebase-merges=rebase-cousins" : "--rebase-merges")
              .with("--onto", onto, upstream);
      return Plan.of(
          Carry.around(Step.git(words, rebase).detailed(BranchTip.listing(own)), "rebase", repo),
          BranchTip.reporting(done));
    }
    Set<String> wanted =
        Set.copyOf(
            RawRecords.lines(
                repo,
                GitCommand.of(
                    "rev-list",
                    "--cherry-pick",
                    "--right-only",
                    "--no-merges",
                    upstream + "..." + head.commit(),
                    "--")));
    RewritePlan plan = new RewritePlan(repo).droppingEmpty();
    String place = onto;
    for (int at = own.size() - 1; at >= 0; at--) {
      Commit commit = own.get(at);
      place =
          wanted.contains(commit.hash()) ? plan.replay(commit, place) : plan.succeed(commit, place);
    }
    if (replayed < own.size()) {
      // A branch that was merged in is no part of a stack.
      Set<String> line =
          Set.copyOf(
              RawRecords.lines(
                  repo,
                  GitCommand.of("rev-list", "--first-parent", onto + ".." + head.commit(), "--")));
      own.stream().filter(commit -> !line.contains(commit.hash())).forEach(plan::keepBranchesAt);
    }
    Rewrite rewrite = new Rewrite(plan.endAt(place), context);
    Step step = rewrite.step(words, "rebase").detailed(BranchTip.listing(own));
    return rewrite.plan(
        onto.equals(upstream) ? step.like(GitCommand.of("rebase", name)) : step, done);
  }
}
