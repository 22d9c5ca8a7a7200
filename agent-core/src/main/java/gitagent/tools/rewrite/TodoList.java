package gitagent.tools.rewrite;

import gitagent.tools.branch.Branches;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The part of a plan that git's rebase has still to carry out, in git's own words. */
final class TodoList {
  private final RewritePlan plan;
  private final Map<String, String> made;
  private final List<RewritePlan.NewCommit> picks;

  /** Takes the hashes of the commits that exist already, by their labels. */
  TodoList(RewritePlan plan, Map<String, String> made) {
    this.plan = plan;
    this.made = made;
    picks = new ArrayList<>(plan.replayed());
  }

  String resolve(String place) {
    return made.getOrDefault(place, place);
  }

  /**
   * The lines. Each branch is set where its commit is made, and git moves them all at the end.
   *
   * @param start the place of HEAD; null for the rest of the list, after a branch was left behind
   */
  String text(@Nullable String start) {
    List<String> lines = new ArrayList<>();
    String at = start;
    for (Map.Entry<String, String> branch : plan.branches.entrySet()) {
      if (start != null && !RewritePlan.isNew(branch.getValue())) {
        at = goTo(branch.getValue(), at, lines);
        lines.add("update-ref " + Branches.LOCAL + branch.getKey());
      }
    }
    // A label also keeps a branch's new commits from git gc while the rebase stands still.
    Set<@Nullable String> returnedTo = new HashSet<>(plan.branches.values());
    returnedTo.add(plan.branches.isEmpty() ? null : plan.head);
    String previous = null;
    for (RewritePlan.NewCommit pick : plan.commits) {
      if (!Objects.equals(pick.parent(), previous)) {
        returnedTo.add(pick.parent());
      }
      previous = pick.label();
    }
    for (RewritePlan.NewCommit pick : picks) {
      goTo(Objects.requireNonNull(pick.parent()), at, lines);
      lines.add("pick " + pick.source().hash() + " " + pick.source().subject());
      at = pick.label();
      if (returnedTo.contains(at)) {
        lines.add("label " + at);
      }
      plan.branches.forEach(
          (branch, place) -> {
            if (place.equals(pick.label())) {
              lines.add("update-ref " + Branches.LOCAL + branch);
            }
          });
    }
    goTo(plan.head, at, lines);
    return lines.isEmpty() ? "noop\n" : String.join("\n", lines) + "\n";
  }

  private String goTo(String place, @Nullable String at, List<String> lines) {
    if (at == null || !resolve(place).equals(resolve(at))) {
      lines.add("reset " + resolve(place));
    }
    return place;
  }

  /**
   * Gives up the branch whose commit this line of the list picks, and all that sits on it.
   *
   * @return false if it is no branch that may be left behind
   */
  boolean leaveBranchAt(String line) {
    for (int at = 0; at < picks.size(); at++) {
      RewritePlan.NewCommit stopped = picks.get(at);
      if (stopped.follower() != null && line.startsWith("pick " + stopped.source().hash())) {
        Set<@Nullable String> left = new HashSet<>(Set.of(stopped.label()));
        picks.subList(0, at + 1).clear();
        picks.removeIf(pick -> left.contains(pick.parent()) && left.add(pick.label()));
        return true;
      }
    }
    return false;
  }
}
