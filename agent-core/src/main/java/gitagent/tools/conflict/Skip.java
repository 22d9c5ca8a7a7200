package gitagent.tools.conflict;

import gitagent.contract.Action;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Step;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.Operation;
import gitagent.git.Repo;

/** Leaves out the commit at which a rebase, cherry-pick or revert stopped, and goes on. */
public final class Skip {
  private Skip() {}

  /** The same for whatever is under way, or a failure if that has no commit to leave out. */
  static Plan plan(Repo repo) {
    Operation operation =
        repo.operation()
            .orElseThrow(
                () ->
                    new Failure(
                        ErrorCode.NO_OPERATION,
                        "No rebase, cherry-pick or revert is under way, so there is no commit to skip.",
                        "git_status shows where things stand."));
    return switch (operation) {
      case REBASE, CHERRY_PICK, REVERT -> plan(repo, operation);
      case MERGE, STASH_POP, BISECT ->
          throw new Failure(
              ErrorCode.NOT_ALLOWED,
              "A " + operation.id() + " replays no commit that could be left out.",
              operation == Operation.BISECT
                  ? "Call bisect with mark: skip to pass over the commit that is checked out."
                  : "Settle its conflicts with resolve_conflict, or leave it with abort_operation.");
    };
  }

  public static Plan plan(Repo repo, Operation operation) {
    String commit =
        repo.resolve(operation.name() + "_HEAD")
            .map(hash -> ", " + repo.commit(hash).oneLine())
            .orElse("");
    GitCommand skip = GitCommand.of(ContinueOperation.subcommand(repo, operation), "--skip");
    Step step =
        Step.of(
                "Skip the commit at which the " + operation.id() + " stopped" + commit,
                new Action.AfterRefresh(Action.git(skip)))
            .rated(Risk.DESTRUCTIVE);
    return EndOperation.plan(
        ContinueOperation.withScripts(step, repo), "The " + operation.id() + " is finished.", repo);
  }
}
