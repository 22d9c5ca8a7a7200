package gitagent.tools.rewrite;

import gitagent.contract.Context;
import gitagent.git.Commit;
import gitagent.git.Repo;
import gitagent.tools.branch.Branches;
import gitagent.tools.branch.LocalBranch;
import gitagent.tools.stack.StackedBranch;
import gitagent.tools.stack.Stacks;
import gitagent.tools.stack.Trunk;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Adds to a plan the other branches that hold a commit which it replaces, so that a stack stays
 * one.
 */
final class BranchesAbove {
  private final RewritePlan plan;
  private final Context context;
  private final Repo repo;
  private final Map<String, Commit> replaced = new HashMap<>();
  private final Map<String, Commit> above = new HashMap<>();

  BranchesAbove(RewritePlan plan, Context context) {
    this.plan = plan;
    this.context = context;
    repo = context.repo();
    plan.successors.keySet().forEach(commit -> replaced.put(commit.hash(), commit));
  }

  void add() {
    String current = repo.status().branch();
    if (current == null || repo.isOff("rebase.updaterefs") || replaced.isEmpty()) {
      return;
    }
    List<String> containing =
        replaced.values().stream()
            .filter(commit -> commit.parents().stream().noneMatch(replaced::containsKey))
            .map(commit -> "--contains=" + commit.hash())
            .toList();
    List<LocalBranch> others = new ArrayList<>(LocalBranch.all(repo, containing));
    others.removeIf(
        branch ->
            branch.name().equals(current)
                || plan.branches.containsKey(branch.name())
                || plan.staying.contains(branch.name())
                || isBackup(branch, current));
    if (others.isEmpty()) {
      return;
    }
    Optional<Stacks> stacks = Stacks.of(repo);
    Function<String, Optional<StackedBranch>> place = name -> stacks.flatMap(all -> all.find(name));
    if (place
        .apply(current)
        .filter(own -> own.parent() != null && own.own().isEmpty())
        .isPresent()) {
      // A branch with no commit of its own yet is a copy to try something on, and the original
      // stays whole.
      return;
    }
    others.removeIf(
        branch ->
            place
                .apply(branch.name())
                .filter(other -> other.isBackup() && other.holdsOldTip())
                .isPresent());
    Predicate<String> lasting = Trunk.lastingBranches(context);
    List<String> lastingTips =
        others.stream()
            .filter(branch -> lasting.test(branch.name()))
            .map(LocalBranch::tip)
            .toList();
    repo.log(lastingTips, plan.bases()).forEach(commit -> plan.anchored.add(commit.hash()));
    repo.log(others.stream().map(LocalBranch::tip).toList(), replaced.keySet())
        .forEach(commit -> above.put(commit.hash(), commit));
    others.stream()
        .filter(branch -> !branch.worktree().isEmpty() && above.containsKey(branch.tip()))
        .forEach(branch -> plan.anchored.add(branch.tip()));
    Map<String, List<Commit>> lines = new LinkedHashMap<>();
    others.stream()
        .filter(branch -> branch.worktree().isEmpty())
        .forEach(branch -> lineTo(branch.tip()).ifPresent(line -> lines.put(branch.name(), line)));
    lines.entrySet().stream()
        .sorted(Comparator.comparingInt(line -> line.getValue().size()))
        .forEach(line -> follow(line.getKey(), line.getValue()));
  }

  /**
   * People mark the tip with a second branch before they rewrite it. One that tracks ours is
   * stacked.
   */
  private boolean isBackup(LocalBranch branch, String current) {
    return branch.tip().equals(repo.status().head())
        && !branch.upstream().equals(Branches.LOCAL + current);
  }

  /**
   * From a replaced commit up to a tip, unless there is a merge or an anchored commit on the way.
   */
  private Optional<List<Commit>> lineTo(String tip) {
    Deque<Commit> line = new ArrayDeque<>();
    for (String hash = tip;
        !plan.anchored.contains(hash);
        hash = line.getFirst().parents().get(0)) {
      Commit commit = replaced.getOrDefault(hash, above.get(hash));
      if (commit == null || (!replaced.containsKey(hash) && commit.parents().size() != 1)) {
        break;
      }
      line.addFirst(commit);
      if (replaced.containsKey(hash)) {
        return Optional.of(List.copyOf(line));
      }
    }
    return Optional.empty();
  }

  private void follow(String branch, List<Commit> line) {
    String place = plan.successorOf(line.get(0)).orElseThrow();
    for (Commit commit : line) {
      String below = place;
      place = plan.successorOf(commit).orElseGet(() -> plan.replay(commit, below, branch));
    }
    plan.move(branch, place);
  }
}
