package gitagent.journal.snapshot;

import gitagent.contract.Action;
import gitagent.contract.Plan;
import gitagent.contract.Step;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.host.FileNames;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An action that makes or removes linked worktrees or the files of submodules. Reading those is
 * slow, so a snapshot holds only the ones that an action names.
 */
public record CheckoutAction(List<PartKey> checkouts, Action action) implements Action.Around {
  /** A step that runs one command. No shadow holds these directories, so it is not rehearsed. */
  public static Step step(String words, List<PartKey> checkouts, GitCommand command) {
    return Step.of(words, new CheckoutAction(checkouts, Action.git(command)))
        .reaching(Step.Reach.CHECKOUT);
  }

  /** Those that a plan names. */
  static List<PartKey> in(Plan plan) {
    return plan.steps().stream().flatMap(step -> in(step.action())).distinct().toList();
  }

  private static Stream<PartKey> in(Action action) {
    if (action instanceof CheckoutAction own) {
      return own.checkouts.stream();
    } else if (action instanceof RevertingAction undo) {
      return undo.changes().stream().map(PartChange::key).filter(PartKey::isCheckout);
    }
    return action instanceof Action.Around around ? in(around.action()) : Stream.empty();
  }

  /**
   * The value that one of them has now.
   *
   * @param save whether to keep all that is needed to bring it back, or else fail
   */
  static String value(Repo repo, PartKey key, ContentStore contents, boolean save)
      throws IOException {
    if (key.is(PartKind.SUBMODULE)) {
      return new SubmoduleFiles(repo, key.path()).value();
    }
    Optional<LinkedWorktree> worktree = LinkedWorktree.at(repo, LinkedWorktree.place(key));
    return worktree.isEmpty() ? "" : WorktreeImage.take(worktree.get(), contents, save);
  }

  /**
   * The same once a change has ended. One that a kill left half-made counts as absent, so that undo
   * never removes it and the record can still be closed.
   */
  static String valueAfter(Repo repo, PartKey key, ContentStore contents) {
    try {
      return value(repo, key, contents, false);
    } catch (IOException | Failure unreadable) {
      return "";
    }
  }

  /** Where one of them is in this work tree, if it is inside it. */
  static Optional<RepoPath> inside(Repo repo, PartKey key) {
    if (key.is(PartKind.SUBMODULE)) {
      return Optional.of(key.path());
    }
    return Optional.of(LinkedWorktree.place(key))
        .filter(place -> place.startsWith(repo.root()) && !place.equals(repo.root()))
        .map(place -> RepoPath.of(FileNames.between(repo.root(), place)));
  }

  @Override
  public String apply(GitWriter git) {
    return action.apply(git);
  }
}
