package gitagent.tools.stack;

import gitagent.contract.Context;
import gitagent.contract.Loss;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.Repo;
import gitagent.text.Words;
import gitagent.tools.rewrite.RewritePlan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The plan that puts each branch of the current stack on the newest form of the one below it. */
final class Restack {
  final RewritePlan plan;
  final List<String> rebased = new ArrayList<>();

  /** The branches that have no commit left, since all of theirs were merged. */
  final List<String> emptied = new ArrayList<>();

  /** Each commit that is dropped, with the commit of the main branch that has its change. */
  final Map<Commit, String> merged = new LinkedHashMap<>();

  /** Old forms of a lower branch's commits, which a branch above still held. */
  private final Set<Commit> outdated = new HashSet<>();

  private final Map<String, String> places = new HashMap<>();
  private final Repo repo;
  private final String trunk;
  private final String onto;
  private final String current;
  private final Stacks stacks;

  Restack(Context context, Trunk trunk, String onto, String current) {
    repo = context.repo();
    this.trunk = trunk.name();
    this.onto = onto;
    this.current = current;
    plan = new RewritePlan(repo).droppingEmpty();
    boolean onTrunk = current.equals(trunk.name());
    stacks = new Stacks(repo, onTrunk ? "" : trunk.name(), List.of(onto));
    List<StackedBranch> stack = new ArrayList<>(stacks.around(current));
    addFormerChildren(trunk, stack);
    Predicate<String> lasting = Trunk.lastingBranches(context);
    Set<String> staying = new HashSet<>();
    for (StackedBranch branch : stack) {
      boolean fixed =
          !branch.name().equals(current)
              && (lasting.test(branch.name()) || !branch.branch().worktree().isEmpty());
      if (fixed && stacks.sitsOn(current, branch.name())) {
        throw new Failure(
            ErrorCode.NOT_ALLOWED,
            current
                + " sits on "
                + branch.name()
                + ", which "
                + (lasting.test(branch.name())
                    ? "is shared"
                    : "is checked out at " + branch.branch().worktree())
                + " and so cannot be rebased from here.",
            "Sync with " + branch.name() + " as the base instead.");
      } else if (fixed || isBackup(branch) || staying.contains(branch.parent())) {
        staying.add(branch.name());
        plan.leave(branch.name());
      }
    }
    stack.removeIf(branch -> staying.contains(branch.name()));
    findMerged(stack);
    stack.forEach(this::place);
  }

  /**
   * Once the main branch has merged this one, the branches on it seem to sit on the main branch.
   */
  private void addFormerChildren(Trunk main, List<StackedBranch> stack) {
    String local = main.localTip(repo).orElse(onto);
    if (local.equals(onto)
        || stacks
            .find(current)
            .filter(branch -> branch.parent() == null && branch.own().isEmpty())
            .isEmpty()) {
      return;
    }
    Stacks before = new Stacks(repo, trunk, List.of(local));
    if (before.madeItsTip(current)) {
      emptied.add(current);
      before.around(current).stream()
          .flatMap(branch -> stacks.around(branch.name()).stream())
          .filter(branch -> !stack.contains(branch))
          .distinct()
          .toList()
          .forEach(stack::add);
    }
  }

  private boolean isBackup(StackedBranch branch) {
    return branch.isBackup()
        && !branch.name().equals(current)
        && stacks.on(branch.name()).isEmpty();
  }

  private void findMerged(List<StackedBranch> stack) {
    Set<String> ends =
        stack.stream().map(branch -> branch.branch().tip()).collect(Collectors.toSet());
    Set<Commit> seen = new HashSet<>();
    try (MergedCommits search = new MergedCommits(repo, onto)) {
      // From the top down, since the line of an upper branch includes those of the ones below it.
      for (int at = stack.size() - 1; at >= 0; at--) {
        List<Commit> line = stacks.lineFrom(stack.get(at).branch().tip());
        Collections.reverse(line);
        if (seen.addAll(line)) {
          merged.putAll(search.in(line, ends));
        }
      }
    }
  }

  private void place(StackedBranch branch) {
    String parent = branch.parent();
    String below = parent == null ? onto : Objects.requireNonNull(places.get(parent));
    String tip = branch.branch().tip();
    boolean drops = branch.own().stream().anyMatch(merged::containsKey);
    boolean merges = branch.own().stream().anyMatch(commit -> commit.parents().size() > 1);
    boolean isThere =
        below.equals(branch.base())
            || (merges && !RewritePlan.isNew(below) && repo.isAncestor(below, tip));
    if (isThere && !drops) {
      places.put(branch.name(), tip);
      return;
    }
    if (branch.behind() && parent != null) {
      stacks.lineFrom(branch.base()).stream()
          .filter(commit -> stacks.holds(parent, commit))
          .forEach(outdated::add);
    }
    // As in a rebase, merges are flattened: what they brought from other branches is replayed too.
    List<Commit> commits =
        merges
            ? repo.log(
                List.of(tip),
                Stream.concat(Stream.of(onto), Stream.ofNullable(branch.base())).toList(),
                "--topo-order",
                "--reverse")
            : branch.own();
    String place = below;
    for (Commit commit : commits) {
      String at = place;
      boolean skipped = merged.containsKey(commit) || commit.parents().size() > 1;
      place =
          plan.successorOf(commit)
              .filter(copy -> !merges && !skipped)
              .orElseGet(() -> skipped ? plan.succeed(commit, at) : plan.replay(commit, at));
      if (!branch.own().contains(commit)) {
        plan.keepBranchesAt(commit);
      }
    }
    places.put(branch.name(), place);
    rebased.add(branch.name());
    if (drops && place.equals(below) && !branch.name().equals(trunk)) {
      emptied.add(branch.name());
    }
    if (branch.name().equals(current)) {
      plan.endAt(place);
    } else {
      plan.move(branch.name(), place);
    }
  }

  List<String> accountedFor() {
    return Stream.concat(merged.keySet().stream(), outdated.stream())
        .map(commit -> Loss.sourceOf(commit.hash()))
        .toList();
  }

  /** A line for each commit that is dropped. */
  String evidence() {
    return Words.lines(
        merged.entrySet().stream()
            .map(
                copy ->
                    "drops "
                        + copy.getKey().oneLine()
                        + ", which "
                        + trunk
                        + " has as "
                        + Commit.abbreviate(copy.getValue())),
        merged.size(),
        20);
  }

  String summary() {
    if (rebased.isEmpty()) {
      return current + " is up to date.";
    }
    return "Rebased "
        + Words.list(rebased, 12)
        + (merged.isEmpty()
            ? ""
            : ", without " + Words.count(merged.size(), "commit") + " that " + trunk + " has")
        + "."
        + (emptied.isEmpty()
            ? ""
            : " Nothing is left of "
                + Words.list(emptied, 10)
                + ", which clean_branches can delete.");
  }
}
