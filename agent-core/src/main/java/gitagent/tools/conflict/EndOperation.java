package gitagent.tools.conflict;

import gitagent.contract.Action;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Step;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitWriter;
import gitagent.git.Operation;
import gitagent.git.Repo;
import gitagent.parking.Parked;
import gitagent.text.Words;
import java.util.List;
import java.util.Optional;

/** Runs the commands that end or resume an operation, then returns parked work if it has ended. */
record EndOperation(Action action) implements Action.Around {
  /** The plan of such a step. The summary is for when the operation has ended. */
  static Plan plan(Step step, String summary, Repo repo) {
    Optional<Parked> parked = Parked.find(repo);
    String back =
        parked
            .map(work -> ", then bring back your parked edits to " + Words.list(work.paths(), 3))
            .orElse("");
    Step ending = step.wrapped(back, new EndOperation(step.action()));
    return Plan.of(ending, (after, output) -> outcome(after, summary, parked));
  }

  /** With no operation under way, all that is left to do is to return parked work. */
  static Plan onlyParked(Repo repo, String verb) {
    Parked parked =
        Parked.find(repo)
            .orElseThrow(
                () ->
                    new Failure(
                        ErrorCode.NO_OPERATION,
                        "No merge, rebase, cherry-pick, revert, bisect or stash pop is under way, so there is nothing to "
                            + verb
                            + ".",
                        "git_status shows where things stand; undo takes back a finished change."));
    Step step =
        Step.of(
            "Bring back your parked edits to "
                + Words.list(parked.paths(), 10)
                + ", staged as they were",
            new EndOperation(Action.git()));
    return Plan.of(
        step,
        (after, output) -> outcome(after, "The operation had already ended.", Optional.of(parked)));
  }

  private static Outcome outcome(Repo after, String summary, Optional<Parked> parked) {
    Optional<String> still = after.operation().map(Operation::id);
    List<String> restored =
        parked.filter(work -> Parked.find(after).isEmpty()).map(Parked::paths).orElse(List.of());
    return Outcome.of(
            still.map(id -> "Done; a " + id + " is still under way.").orElse(summary)
                + (restored.isEmpty() ? "" : " Your parked work is back."))
        .with("operation", still)
        .with("branch", after.branch())
        .with("hash", after.resolve("HEAD"))
        .with("restored", restored);
  }

  @Override
  public String apply(GitWriter git) {
    String output = action.apply(git);
    GitWriter steady = git.uninterruptible();
    PartNumbers.forget(steady.repo());
    if (steady.repo().operation().isEmpty()) {
      Parked.find(steady.repo()).ifPresent(work -> work.bringBack(steady));
    }
    return output;
  }
}
