package gitagent.parking;

import gitagent.contract.Action;
import gitagent.contract.Step;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.Operation;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.text.Words;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs an operation on a clean work tree, with the uncommitted work parked meanwhile. The operation
 * ends in one of three ways: it is done, it stops at conflicts, or it is taken back whole.
 *
 * @param operation a noun for messages, such as "rebase"
 * @param takesInWork whether it only commits some of that work, so that the files come back
 *     unmerged
 */
public record Carry(String operation, Action action, boolean takesInWork) implements Action.Around {
  /** The step, carrying whatever work there is. It fails where that cannot be done. */
  public static Step around(Step step, String operation, Repo repo) {
    return around(step, operation, repo, false);
  }

  public static Step around(Step step, String operation, Repo repo, boolean takesInWork) {
    refuseUnfinished(repo);
    Set<RepoPath> paths = new WorkParker(repo).paths();
    String words =
        paths.isEmpty() || takesInWork
            ? ""
            : ", carrying your uncommitted edits to "
                + Words.list(paths, 3)
                + " across, staged as they are";
    return step.wrapped(words, new Carry(operation, step.action(), takesInWork))
        .carrying(takesInWork ? Set.of() : paths);
  }

  /** Fails while conflicts are open or earlier work is still parked. */
  public static void refuseUnfinished(Repo repo) {
    Parked.describe(repo)
        .ifPresent(
            sentence -> {
              throw new Failure(
                  ErrorCode.OPERATION_IN_PROGRESS, sentence, "Bring that work back first.");
            });
    if (!repo.status().conflicts().isEmpty()) {
      throw new Failure(
          ErrorCode.CONFLICTS,
          "There are open conflicts in " + Words.list(repo.status().conflicts(), 10) + ".",
          "Resolve them with resolve_conflict, or go back with abort_operation.");
    }
  }

  /** The failure that reports an operation which has stopped at conflicts. */
  public static Failure stopped(Repo repo) {
    return new Failure(
        ErrorCode.CONFLICTS,
        "The "
            + repo.operation().map(Operation::id).orElse("step")
            + " stopped at conflicts in "
            + Words.list(repo.status().conflicts(), 10)
            + "."
            + Parked.describe(repo).map(sentence -> " " + sentence).orElse(""),
        "show_conflicts explains them. Then resolve_conflict and continue_operation, or"
            + " abort_operation to go back.");
  }

  @Override
  public String apply(GitWriter git) {
    Repo before = git.repo();
    WorkParker parker = new WorkParker(before);
    Set<RepoPath> paths = parker.paths();
    // Once files start to move, Ctrl-C may stop the operation but not the work's return.
    GitWriter steady = git.uninterruptible();
    Optional<Parked> parked = Optional.empty();
    String output;
    boolean started = false;
    try {
      if (!paths.isEmpty()) {
        git.awaitIndex();
        parked = Optional.of(parker.save(operation, paths));
        parker.clear(parked.get(), steady);
      }
      started = true;
      output = action.apply(git);
    } catch (IOException | RuntimeException e) {
      Failure failure = failure(e);
      if (!steady.repo().status().conflicts().isEmpty()) {
        throw stopped(steady.repo());
      }
      try {
        if (started) {
          takeBack(steady, before.status().head());
        }
        parked.ifPresentOrElse(work -> work.bringBack(steady), () -> Parked.tidy(before));
      } catch (Failure stuck) {
        throw new Failure(
            failure.code(),
            failure.getMessage()
                + " Going back failed too: "
                + stuck.getMessage()
                + Parked.describe(before).map(sentence -> " " + sentence).orElse(""),
            stuck.hint());
      }
      throw failure;
    }
    parked
        .map(work -> takesInWork ? work.madeOnHead(steady.repo()) : work)
        .ifPresent(work -> work.bringBack(steady));
    return output;
  }

  private static Failure failure(Exception thrown) {
    return thrown instanceof IOException io
        ? Failure.io("park the uncommitted work", io)
        : Failure.from((RuntimeException) thrown);
  }

  /** A hook or a failed signature leaves git half-way, though there is nothing to resolve. */
  private static void takeBack(GitWriter git, @Nullable String head) {
    if (git.repo().operation().equals(Optional.of(Operation.REBASE))) {
      git.run(GitCommand.of("rebase", "--abort"));
    }
    Repo repo = git.repo();
    if (head != null
        && (repo.operation().isPresent()
            || !repo.status().staged().isEmpty()
            || !head.equals(repo.status().head()))) {
      git.run(GitCommand.of("reset", "-q", "--merge", head, "--"));
    }
  }
}
