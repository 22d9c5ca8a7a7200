package gitagent.tools.history;

import gitagent.contract.Context;
import gitagent.contract.Loss;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Step;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.RefNames;
import gitagent.git.Repo;
import gitagent.tools.branch.Branches;
import gitagent.tools.rewrite.Rewrite;
import gitagent.tools.rewrite.RewritePlan;
import gitagent.tools.stack.Stacks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The plan of taking commits off this branch and putting them on another, without switching to it.
 */
record MoveToBranch(Context context, List<Commit> moved, String target) {
  Plan plan() {
    Repo repo = context.repo();
    BranchTip head = new BranchTip(repo);
    if (target.equals(repo.status().branch())) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          "You are on " + target + ", which has those commits.",
          "Name the branch that they should go to.");
    }
    String tip = repo.refs().get(Branches.LOCAL + target);
    if (tip == null) {
      RefNames.requireNew(repo, Branches.LOCAL, "branch", target);
    } else {
      Branches.requireFree(repo, target);
    }
    List<Commit> line = head.oldestFirstFrom(Reordering.oldest(head, moved), "move");
    boolean below =
        tip != null
            && repo.isAncestor(tip, Reordering.baseOf(line))
            && Stacks.isBelowHead(repo, target);
    boolean above = tip != null && !moved.containsAll(line) && repo.isAncestor(head.commit(), tip);
    List<String> copied = new ArrayList<>();
    RewritePlan plan =
        tip != null && below
            ? downTheStack(head, tip)
            : tip != null && above ? upTheStack(line, tip) : across(line, tip, copied);
    Rewrite rewrite = new Rewrite(plan, context);
    String words =
        MoveCommits.words(moved)
            + " from "
            + head.name()
            + " to "
            + (tip == null ? "the new branch " : "")
            + target;
    String base = Reordering.baseOf(line);
    Step step =
        rewrite
            .step("Move " + words, "rebase")
            .like(
                tip == null
                    ? GitCommand.of("switch", "-c", target, base)
                    : GitCommand.of("switch", target),
                GitCommand.of("cherry-pick")
                    .with(line.stream().filter(moved::contains).map(Commit::hash).toList()),
                GitCommand.of("switch", "-"),
                GitCommand.of("rebase", "-i", base));
    List<Commit> listed = new ArrayList<>(line.stream().filter(moved::contains).toList());
    Collections.reverse(listed);
    return rewrite.plan(
        step.detailed(listed.size() == 1 ? "" : BranchTip.listing(listed)).keeping(copied),
        Outcome.of("Moved " + words + ".")
            .with("moved", moved.stream().map(Commit::hash).toList())
            .with("to", target)
            .with("created", tip == null));
  }

  /** This branch sits on the target and goes on doing so, so it keeps the commits' changes. */
  private RewritePlan downTheStack(BranchTip head, String tip) {
    List<Commit> line = head.oldestFirstAbove(List.of(tip), "move");
    RewritePlan plan = new RewritePlan(context.repo());
    String place = plan.replay(line.stream().filter(moved::contains).toList(), tip);
    plan.move(target, place);
    return plan.endAt(withoutMoved(plan, line, place)).endingWithFilesOf(head.commit());
  }

  /** The target sits on this branch, so the commits become the first of its own. */
  private RewritePlan upTheStack(List<Commit> line, String tip) {
    Repo repo = context.repo();
    List<Commit> own =
        repo.log(
            List.of(tip), List.of(line.get(line.size() - 1).hash()), "--topo-order", "--reverse");
    BranchTip.requireNoMerge(own, "move");
    RewritePlan plan = new RewritePlan(repo);
    String head = withoutMoved(plan, line, Reordering.baseOf(line));
    Map<Commit, String> lower = new LinkedHashMap<>();
    line.forEach(commit -> lower.put(commit, plan.successorOf(commit).orElseThrow()));
    plan.move(
        target,
        plan.replay(own, plan.replay(line.stream().filter(moved::contains).toList(), head)));
    lower.forEach(plan::succeed);
    return plan.endAt(head);
  }

  /**
   * A new branch starts where the oldest commit sat, or where the remote's branch of that name is.
   *
   * @param copied gets the commits of which the target has a copy already
   */
  private RewritePlan across(List<Commit> line, @Nullable String tip, List<String> copied) {
    Repo repo = context.repo();
    String base = Reordering.baseOf(line);
    String start =
        tip != null ? tip : repo.refs().getOrDefault(Branches.REMOTE + "origin/" + target, base);
    Set<Commit> missing =
        Set.copyOf(
            repo.log(
                List.of(
                    "--cherry-pick",
                    "--right-only",
                    start + "..." + line.get(line.size() - 1).hash(),
                    "^" + base)));
    moved.stream()
        .filter(commit -> !missing.contains(commit) && !repo.isAncestor(commit.hash(), start))
        .forEach(commit -> copied.add(Loss.sourceOf(commit.hash())));
    RewritePlan plan = new RewritePlan(repo);
    String place = start;
    for (Commit commit : line) {
      if (moved.contains(commit) && missing.contains(commit)) {
        // A commit that is on its own parent already needs no copy.
        place = commit.parents().contains(place) ? commit.hash() : plan.replay(commit, place);
      }
    }
    if (place.equals(tip)) {
      plan.leave(target);
    } else {
      plan.move(target, place);
    }
    return plan.endAt(withoutMoved(plan, line, base));
  }

  private String withoutMoved(RewritePlan plan, List<Commit> line, String base) {
    String place = base;
    for (Commit commit : line) {
      place = moved.contains(commit) ? plan.succeed(commit, place) : plan.replay(commit, place);
    }
    return place;
  }
}
