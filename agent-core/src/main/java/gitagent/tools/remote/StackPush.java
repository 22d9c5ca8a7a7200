package gitagent.tools.remote;

import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Reflog;
import gitagent.git.Repo;
import gitagent.text.Words;
import gitagent.tools.branch.Branches;
import gitagent.tools.stack.StackedBranch;
import gitagent.tools.stack.Stacks;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The plan of pushing each branch of a stack, from the bottom up. */
final class StackPush {
  private static final int MOST_MOVES = 1_000;

  private StackPush() {}

  /**
   * Every branch has its lease. One whose remote holds only what the branch itself once held has
   * been rewritten here, as after a sync, and is overwritten without force. That is still
   * destructive.
   */
  static Plan plan(Repo repo, String member, @Nullable String remote, boolean force) {
    List<StackedBranch> stack =
        Stacks.of(repo).map(stacks -> stacks.around(member)).orElse(List.of()).stream()
            .filter(branch -> !branch.own().isEmpty())
            .toList();
    if (stack.isEmpty()) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          member + " is in no stack of branches with commits of their own.",
          "Push it without stack; list_branches shows the stacks.");
    }
    List<Destination> places =
        stack.stream().map(branch -> Destination.ofBranch(repo, remote, branch.name())).toList();
    requireApart(places);
    List<Plan> plans = new ArrayList<>();
    for (Destination to : places) {
      Optional<String> seen = to.lastSeen(repo);
      boolean rewritten =
          seen.isPresent()
              && Reflog.newest(repo, to.source(), MOST_MOVES).stream()
                  .anyMatch(move -> move.commit().hex().equals(seen.get()));
      plans.add(Push.ofOne(repo, to, force || rewritten, true));
    }
    List<String> names = stack.stream().map(StackedBranch::name).toList();
    return Plan.of(
            plans.stream().flatMap(plan -> plan.steps().stream()).toList(),
            (after, output) -> {
              List<Outcome> each =
                  plans.stream().map(plan -> plan.report().after(after, "")).toList();
              Stream<String> links =
                  Push.LINK.matcher(output).results().map(match -> match.group(1));
              return Outcome.of("Pushed " + Words.list(names, 12) + ".")
                  .with("branches", names)
                  .with("pushes", each.stream().map(Outcome::data).toList())
                  .showing(
                      Stream.concat(links, each.stream().map(Outcome::body))
                          .filter(text -> !text.isEmpty())
                          .collect(Collectors.joining("\n")));
            })
        .warning(plans.stream().flatMap(plan -> plan.warnings().stream()).toList());
  }

  /** Two branches must not land on one ref, and none may go past a review that another goes to. */
  private static void requireApart(List<Destination> places) {
    if (places.stream().map(Destination::place).distinct().count() < places.size()
        || places.stream().map(to -> to.target().startsWith(Branches.LOCAL)).distinct().count()
            > 1) {
      throw new Failure(
          ErrorCode.NOT_ALLOWED,
          "Your git settings do not give each branch of the stack a branch of its own on the remote: "
              + Words.list(places.stream().map(to -> to.name() + " → " + to.place()).toList(), 10)
              + ".",
          "Push the top branch alone. It holds all the commits.");
    }
  }
}
