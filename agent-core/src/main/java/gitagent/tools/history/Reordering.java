package gitagent.tools.history;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.tools.rewrite.RewritePlan;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The commits of the branch from some commit on, oldest first, as they are and as they are to be.
 */
record Reordering(List<Commit> old, List<Commit> wanted, Set<Commit> moved) {
  /** The moved commits keep their order among themselves. */
  static Reordering of(BranchTip head, List<Commit> moved, Commit mark, boolean after) {
    // A commit that all the others come after stays as it is, and may be a merge.
    boolean markStays = after && head.repo().isAncestor(mark.hash(), oldest(head, moved).hash());
    Commit oldest =
        markStays ? null : oldest(head, Stream.concat(moved.stream(), Stream.of(mark)).toList());
    List<Commit> line =
        oldest == null
            ? head.oldestFirstAbove(List.of(mark.hash()), "move")
            : head.oldestFirstFrom(oldest, "move");
    Set<Commit> chosen = Set.copyOf(moved);
    List<Commit> wanted = new ArrayList<>(line);
    wanted.removeAll(chosen);
    wanted.addAll(
        wanted.indexOf(mark) + (after ? 1 : 0), line.stream().filter(chosen::contains).toList());
    int same = 0;
    while (same < line.size() && line.get(same).equals(wanted.get(same))) {
      same++;
    }
    return new Reordering(
        line.subList(same, line.size()), wanted.subList(same, line.size()), chosen);
  }

  static Commit oldest(BranchTip head, List<Commit> commits) {
    List<String> hashes = commits.stream().map(Commit::hash).toList();
    return commits.size() == 1
        ? commits.get(0)
        : head.repo()
            .commit(
                head.repo().text(GitCommand.of("merge-base", "--octopus").with(hashes)).strip());
  }

  /** The commit that a line sits on. */
  static String baseOf(List<Commit> line) {
    return line.get(0).parents().stream()
        .findFirst()
        .orElseThrow(
            () ->
                new Failure(
                    ErrorCode.NOT_ALLOWED,
                    line.get(0).oneLine() + " is the first commit, so it has to stay first.",
                    "Move the commits after it."));
  }

  boolean changesNothing() {
    return old.isEmpty();
  }

  RewritePlan plan(Repo repo) {
    RewritePlan plan = new RewritePlan(repo);
    List<String> places = new ArrayList<>(List.of(baseOf(old)));
    wanted.forEach(commit -> places.add(plan.replay(commit, places.get(places.size() - 1))));
    // A branch that ends inside the line keeps those of its commits that still come before the
    // rest.
    Set<Commit> held = new HashSet<>();
    int count = 0;
    for (Commit commit : old) {
      held.add(commit);
      count = moved.contains(commit) ? count : Math.max(count, wanted.indexOf(commit) + 1);
      while (count < wanted.size() && held.contains(wanted.get(count))) {
        count++;
      }
      plan.succeed(commit, places.get(count));
    }
    return plan.endAt(places.get(wanted.size())).endingWithFilesOf(old.get(old.size() - 1).hash());
  }
}
