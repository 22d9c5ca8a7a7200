package gitagent.tools.history;

import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Step;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.parking.Carry;
import gitagent.text.Words;
import java.util.List;
import java.util.Optional;

/** The plans and the command of replaying commits. */
final class Rebase {
  private Rebase() {}

  /** A rebase that does only what is shown, whatever the {@code rebase.*} settings ask for. */
  static GitCommand command(Repo repo) {
    return bare(repo)
        .with("--merge", "--no-autostash", "--no-autosquash")
        .with(
            "--no-update-refs", "--no-rebase-merges", "--no-fork-point", "--no-rerere-autoupdate");
  }

  /** With {@code commit.cleanup=strip}, replaying would drop the "#" lines of every message. */
  static GitCommand bare(Repo repo) {
    return repo.config("commit.cleanup").equals(Optional.of("strip"))
        ? GitCommand.of("-c", "commit.cleanup=whitespace", "rebase")
        : GitCommand.of("rebase");
  }

  /** Moves the branch's own commits onto a commit that it does not contain yet. */
  static Plan onto(Repo repo, String name, String onto) {
    return onto(repo, name, onto, onto, false);
  }

  /** The same, leaving behind the commits up to {@code upstream}. */
  static Plan onto(Repo repo, String name, String onto, String upstream, boolean keepMerges) {
    BranchTip head = new BranchTip(repo);
    List<Commit> own = head.beyond(List.of(onto, upstream));
    long replayed = own.stream().filter(commit -> commit.parents().size() < 2).count();
    String what = Words.count(replayed, "commit") + " of " + head.name() + " onto " + name;
    Step step =
        Step.git(
                own.isEmpty() ? "Move " + head.name() + " to " + name : "Rebase " + what,
                command(repo)
                    .withIf(keepMerges, "--rebase-merges")
                    .withIf(!upstream.equals(onto), "--onto", onto)
                    .with(upstream))
            .detailed(BranchTip.listing(own));
    return Plan.of(
        Carry.around(step, "rebase", repo),
        BranchTip.reporting(
            Outcome.of(
                    own.isEmpty()
                        ? "Moved " + head.name() + " to " + name + "."
                        : "Rebased " + what + ".")
                .with("onto", name)
                .with("commits", replayed)));
  }
}
