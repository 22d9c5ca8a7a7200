package gitagent.toolbox.history;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.git.Status;
import gitagent.loss.InTheWay;
import gitagent.loss.InnerRepositories;
import gitagent.parking.Carry;
import gitagent.text.Words;
import gitagent.tool.Caller;
import gitagent.tool.Context;
import gitagent.tool.Plan;
import gitagent.tool.Scope;
import gitagent.tool.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an operation writes in the work tree, and what that means for the work that is there.
 *
 * @param written every path that it can write or remove
 * @param conflicts those that it is expected to stop at
 * @param trees the commits whose files it brings in
 */
record Arrival(
    Repo repo, String operation, List<String> written, List<String> conflicts, List<String> trees) {
  static final String CARRYING_ANY = ", carrying any uncommitted edits across";

  /** A person is offered the carrying in the preview; a program has to ask for it. */
  static void requireCleanUnless(@Nullable Boolean allowed, Context context) {
    List<String> edited =
        context.repo().status().changes().stream().map(Status.Change::path).toList();
    if (!edited.isEmpty()
        && !Boolean.TRUE.equals(allowed)
        && context.caller().kind() != Caller.Kind.PERSON) {
      throw new Failure(
          ErrorCode.DIRTY_WORKTREE,
          "There are uncommitted changes to " + Words.list(edited, 10) + ".",
          "Commit or stash them, or pass allow_uncommitted to carry them across, staged as they are.");
    }
  }

  /** The plan of a step that changes what the branch holds. */
  Plan plan(Step step, Plan.Report report) {
    Set<String> paths = Set.copyOf(written);
    List<String> both =
        repo.status().changes().stream().map(Status.Change::path).filter(paths::contains).toList();
    return returning(step, report)
        .warning(
            both.isEmpty()
                ? List.of()
                : List.of(
                    "The "
                        + operation
                        + " also touches "
                        + Words.list(both, 10)
                        + ", so your uncommitted edits there are merged into its result. If they conflict, they are kept in a stash."));
  }

  /** The plan of a step that ends with the same files as it began. */
  Plan returning(Step step, Plan.Report report) {
    InnerRepositories.requireKept(repo, written, trees);
    Step carried = Carry.around(step, operation, repo);
    InTheWay others = InTheWay.of(repo, written);
    Set<String> parked = Set.copyOf(carried.scope().paths());
    List<String> blocking =
        others.untracked().stream().filter(path -> !parked.contains(path)).toList();
    if (!blocking.isEmpty()) {
      throw new Failure(
          ErrorCode.DIRTY_WORKTREE,
          "The " + operation + " would overwrite the untracked " + Words.list(blocking, 10) + ".",
          "Move, stage or stash that first.");
    }
    List<String> ignored =
        others.ignored().stream().filter(path -> !parked.contains(path)).toList();
    List<String> warnings = new ArrayList<>(Head.forcePushWarning(step));
    if (!conflicts.isEmpty()) {
      // A rebase goes commit by commit, and only the sum of them has been tried.
      warnings.add(
          "The "
              + operation
              + (operation.equals("rebase") ? " is likely to" : " will")
              + " stop at conflicts in "
              + Words.list(conflicts, 50)
              + ".");
    }
    return Plan.of(
            carried
                .touching(Scope.paths(written))
                .losing(new InTheWay(List.of(), ignored).losses(repo)),
            report)
        .warning(warnings);
  }
}
