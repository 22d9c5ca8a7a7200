package gitagent.guard.gate;

import gitagent.contract.Check;
import gitagent.contract.Context;
import gitagent.contract.Effect;
import gitagent.contract.Finding;
import gitagent.contract.Plan;
import gitagent.contract.RemoteUpdate;
import gitagent.contract.Step;
import gitagent.git.Commit;
import gitagent.git.PushUrl;
import gitagent.git.RemoteBranches;
import gitagent.git.Repo;
import gitagent.git.StoppedRebase;
import gitagent.git.Transition;
import gitagent.message.MessageRules;
import gitagent.patch.FileChange;
import gitagent.patch.LargeCommits;
import gitagent.patch.Patch;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The gates on the commits that a plan makes or pushes, whichever tool it came from. */
public final class Gates implements Check {
  /** The findings in some commits, which their ids settle for good. */
  private record Inspected(List<String> commits, List<Finding> findings) {}

  /** A plan that waited for a person is rehearsed again, and makes the same commits. */
  private volatile Inspected last = new Inspected(List.of(), List.of());

  @Override
  public Verdict before(Plan plan, Context context) {
    plan.steps()
        .forEach(step -> step.messages().forEach(message -> MessageRules.judge(message, context)));
    List<String> replaying =
        new ArrayList<>(
            StoppedRebase.of(context.repo()).map(StoppedRebase::commits).orElse(List.of()));
    // The rehearsal of a push moves the tracking refs, so what goes out is read before it.
    Findings outgoing = new Findings(Set.of());
    plan.steps()
        .forEach(step -> step.pushes().forEach(push -> inPush(push, context.repo(), outgoing)));
    return (rehearsed, result) -> {
      List<Finding> found = new ArrayList<>();
      for (Step step : rehearsed.steps()) {
        Effect effect = step.effect();
        if (effect == null) {
          continue;
        }
        Supplier<List<Commit>> replaced = () -> replaced(effect, replaying, result);
        found.addAll(inNewCommits(effect, replaced, result));
        found.addAll(inNewMessages(step, effect, replaced, result));
      }
      return rehearsed.finding(found).finding(outgoing.all());
    };
  }

  private static void inPush(RemoteUpdate push, Repo repo, Findings findings) {
    String commit = push.commit();
    if (commit == null) {
      return;
    }
    List<String> revisions =
        PushUrl.differs(repo, push.remote())
            ? List.of(commit)
            : List.of(
                commit, "--not", "--glob=" + RemoteBranches.prefix(repo, push.remote()) + "*");
    inspectLog(revisions, repo, findings);
    Messages.ofLog(revisions, repo, findings);
    Messages.ofTags(List.of(push.ref()), repo, findings);
  }

  /** The commits that a rewrite copies, from whichever branch. */
  private static List<Commit> replaced(Effect effect, List<String> replaying, Repo result) {
    List<String> from = effect.branchMoves().stream().map(Transition::from).toList();
    List<String> to = effect.branchMoves().stream().map(Transition::to).toList();
    List<String> picked =
        result.gitFile("rebase-merge/done").stream()
            .flatMap(done -> StoppedRebase.commitsIn(done.lines().toList()).stream())
            .toList();
    return Stream.of(
            effect.left(),
            result.log(from, to),
            result.log(replaying, List.of(), "--no-walk"),
            result.log(picked, List.of(), "--no-walk"))
        .flatMap(List::stream)
        .distinct()
        .toList();
  }

  private static List<Finding> inNewMessages(
      Step step, Effect effect, Supplier<List<Commit>> replaced, Repo result) {
    Findings carried = new Findings(Set.of());
    Findings all = new Findings(Set.of());
    Messages.ofCommits(effect.made(), all);
    if (!all.ids().isEmpty()) {
      Messages.ofCommits(replaced.get(), carried);
    }
    Findings findings = new Findings(carried.ids());
    Messages.ofCommits(effect.made(), findings);
    // A tag that a fetch brings is published already.
    if (step.reach() == Step.Reach.LOCAL) {
      Messages.ofTags(List.copyOf(effect.refs().keySet()), result, findings);
    }
    return findings.all();
  }

  /**
   * What a rewrite only carries over from the commits that it replaces is in the history already.
   */
  private List<Finding> inNewCommits(Effect effect, Supplier<List<Commit>> replaced, Repo result) {
    if (effect.made().isEmpty() || !effect.head().changes()) {
      return List.of();
    }
    List<String> made = effect.made().stream().map(Commit::hash).toList();
    boolean large =
        effect.committed().stream().mapToLong(FileChange::added).sum()
                >= LargeCommits.WORTHWHILE_LINES
            && effect.made().stream().allMatch(commit -> commit.parents().size() < 2);
    Patch patch = large ? new LargeCommits(made) : Patch.ofCommits(made);
    Inspected known = last;
    List<Finding> findings =
        known.commits.equals(made) ? known.findings : inspect(patch, Set.of(), result).all();
    last = new Inspected(made, findings);
    List<String> old =
        findings.isEmpty() ? List.of() : replaced.get().stream().map(Commit::hash).toList();
    return old.isEmpty()
        ? findings
        : inspect(patch, inspect(Patch.ofCommits(old), Set.of(), result).ids(), result).all();
  }

  private static Findings inspect(Patch patch, Set<String> known, Repo repo) {
    Findings findings = new Findings(known);
    Inspection.run(patch, repo, findings);
    return findings;
  }

  /** The findings in the commits that these arguments of {@code git log} list. */
  static void inspectLog(List<String> revisions, Repo repo, Findings findings) {
    Inspection.run(Patch.ofLog(revisions), repo, findings);
  }
}
