package gitagent.tools.rewrite;

import gitagent.contract.Action;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Step;
import gitagent.contract.Trial;
import gitagent.git.Commit;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.ShallowClone;
import gitagent.git.TreeListing;
import gitagent.parking.Carry;
import gitagent.text.Words;
import gitagent.tools.branch.Branches;
import gitagent.tools.history.BranchTip;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Turns a plan of commits into the step of a tool: with the branches above, signing and the carried
 * work.
 */
public final class Rewrite {
  private final RewritePlan plan;
  private final Repo repo;
  private final Signing signing;
  private final List<String> followers;

  /** What each commit that is replayed changes. */
  private final Map<String, List<TreeListing.BlobChange>> changes;

  public Rewrite(RewritePlan plan, Context context) {
    this.plan = plan;
    repo = context.repo();
    Set<String> named = Set.copyOf(plan.branches.keySet());
    new BranchesAbove(plan, context).add();
    followers = plan.branches.keySet().stream().filter(branch -> !named.contains(branch)).toList();
    ShallowClone.requireParents(repo, plan.successors.keySet());
    signing = Signing.of(repo, plan.successors.keySet());
    changes =
        TreeListing.changedByEach(
            repo, plan.replayed().stream().map(pick -> pick.source().hash()).toList());
  }

  /**
   * For an amend of the last commit, which git makes by itself before the branches above follow.
   */
  public static Rewrite ofAmend(Commit last, Context context) {
    RewritePlan plan = new RewritePlan(context.repo());
    return new Rewrite(plan.endAt(plan.succeed(last, RewritePlan.AMENDED)), context);
  }

  public Signing signing() {
    return signing;
  }

  /** The step, which carries uncommitted work across. */
  public Step step(String words, String operation) {
    Action action =
        DirectCopy.of(plan, changes, signing, repo)
            .orElseGet(() -> new Replay(plan, signing, repo));
    Step step =
        Step.of(words + following(), action).like(plan.byHand()).tried(Trial.WHOLE.with(written()));
    return Carry.around(step, operation, repo, plan.takesInWork);
  }

  /** The step of an amend, with the branches above added. */
  public Step after(Step amend) {
    if (followers.isEmpty()) {
      return amend;
    }
    Action replay = new Replay(plan, signing, repo);
    Action follow = plan.replayed().isEmpty() ? replay : new Carry("rebase", replay, false);
    return amend
        .wrapped(following(), new AmendThenFollow(amend.action(), follow))
        .tried(
            Trial.WHOLE.with(
                Stream.concat(amend.trial().paths().stream(), written().stream()).toList()));
  }

  /** The plan of such a step. Its outcome also says where HEAD and the other branches went. */
  public Plan plan(Step step, Plan.Report report) {
    Map<String, String> before = repo.refs();
    return Plan.of(
            step,
            (after, output) -> {
              List<String> moved =
                  plan.branches.keySet().stream()
                      .filter(
                          name ->
                              !Objects.equals(
                                  before.get(Branches.LOCAL + name),
                                  after.refs().get(Branches.LOCAL + name)))
                      .toList();
              List<String> along = followers.stream().filter(moved::contains).toList();
              Outcome own = report.after(after, output);
              String summary =
                  own.summary()
                      + (along.isEmpty() ? "" : " " + Words.list(along, 10) + " moved along.");
              return BranchTip.outcome(
                      after, Outcome.of(summary).with(own.data()).with("moved_branches", moved))
                  .showing(own.body())
                  .owning(String.join("\n", own.ownLines()));
            })
        .warning(signing.warnings());
  }

  public Plan plan(Step step, Outcome done) {
    return plan(step, (after, output) -> done);
  }

  private String following() {
    return followers.isEmpty() ? "" : ", and move " + Words.list(followers, 10) + " along";
  }

  /** The files that git will write. Naming them spares the rehearsal a second try. */
  private Set<RepoPath> written() {
    Set<RepoPath> paths = new HashSet<>();
    List<RewritePlan.NewCommit> picks = plan.replayed();
    changes.values().forEach(own -> own.forEach(change -> paths.add(change.path())));
    Stream.concat(
            picks.stream().flatMap(pick -> Stream.ofNullable(pick.parent())), Stream.of(plan.head))
        .filter(place -> !RewritePlan.isNew(place))
        .distinct()
        .forEach(base -> paths.addAll(TreeListing.between(repo, "HEAD", base).keySet()));
    return paths;
  }
}
