package gitagent.tools.history;

import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Step;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.parking.Carry;
import gitagent.text.Words;
import gitagent.tools.rewrite.RebaseCommand;
import gitagent.tools.rewrite.Rewrite;
import gitagent.tools.rewrite.RewritePlan;
import java.util.List;
import java.util.Set;

/** The plan of moving the branch's own commits onto a commit that it does not contain yet. */
final class Rebase {
  private Rebase() {}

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
    if (keepMerges && replayed < own.size()) {
      // A plan holds no merge commits, so git writes this list itself.
      GitCommand rebase =
          RebaseCommand.starting(repo).with("--rebase-merges", "--onto", onto, upstream);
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
