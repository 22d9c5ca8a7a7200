package gitagent.rehearsal;

import gitagent.contract.Action;
import gitagent.contract.Effect;
import gitagent.contract.Loss;
import gitagent.contract.Step;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.IndexListing;
import gitagent.git.ObjectId;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.text.Words;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Submodules and nested repositories. No snapshot holds what is in them, so a step must lose
 * nothing there.
 */
public final class InnerRepository {
  private InnerRepository() {}

  /** Asks the submodule itself, since a setting can keep status from saying. */
  public static boolean isAt(Repo repo, RepoPath path, ObjectId commit) {
    GitCommand head =
        GitCommand.of("rev-parse", "-q", "--verify", "HEAD")
            .variable("GIT_DIR", path.child(".git").toString());
    return repo.original().attempt(head).out().strip().equals(commit.hex());
  }

  static Failure inTheWay(Collection<RepoPath> paths) {
    return new Failure(
        ErrorCode.NOT_ALLOWED,
        "This would remove or move the submodule or nested repository in "
            + Words.list(paths.stream().map(RepoPath::toString).toList(), 10)
            + ", and undo could not bring that back.",
        "Move it elsewhere first, or run `git submodule deinit` once its work is committed.");
  }

  /**
   * Fails unless a submodule can go to a commit and lose nothing, which a rehearsal inside it
   * tells.
   *
   * @param commit null if it is not known yet
   * @param deeply whether the submodules inside it may move too
   */
  public static void requireNothingLost(
      Repo repo, RepoPath path, @Nullable ObjectId commit, boolean deeply) {
    Repo real = repo.original();
    if (!Files.exists(path.child(".git").in(real.root()))) {
      return;
    }
    Repo inner = Repo.open(real.environment().in(path.in(real.root()))).fresh(real.cancellation());
    String target = commit == null ? null : inner.resolve(commit.hex()).orElse(null);
    if (deeply) {
      IndexListing.scan(
          inner,
          Set.of(),
          row -> {
            if (row.isSubmodule()) {
              requireNothingLost(inner, row.path(), null, true);
            }
          });
    }
    // Any file may be in the way of a commit that has not been fetched.
    Step move =
        Step.of(
            "",
            new Action.AfterRefresh(
                target == null
                    ? Action.git(
                        GitCommand.of("reset", "-q", "--hard"), GitCommand.of("clean", "-qfdx"))
                    : Action.git(GitCommand.of("checkout", "-qf", "--detach", target))));
    List<Loss> losses =
        Rehearsal.run(
            inner,
            Instant.now(),
            List.of(),
            rehearsal -> rehearsal.perform(move, false).step().losses());
    if (!losses.isEmpty()) {
      throw new Failure(
          ErrorCode.DIRTY_WORKTREE,
          "Updating the submodule "
              + path
              + " could drop "
              + Words.list(losses.stream().map(Loss::words).toList(), 10)
              + " in it, and no snapshot holds a submodule's files.",
          "Commit, stash or move that inside the submodule first.");
    }
  }

  /** With {@code submodule.recurse}, git takes these submodules along on a switch. */
  static List<RepoPath> followers(Effect effect, Repo repo) {
    if (Objects.equals(effect.head().from().ref(), effect.head().to().ref())
        || !effect.conflicts().isEmpty()
        || !repo.original().isOn("submodule.recurse")) {
      return List.of();
    }
    return effect.index().entrySet().stream()
        .filter(
            change ->
                Stream.of(change.getValue().from(), change.getValue().to())
                    .allMatch(side -> side.size() == 1 && side.get(0).isSubmodule()))
        .map(Map.Entry::getKey)
        .filter(path -> Files.exists(path.child(".git").in(repo.original().root())))
        .toList();
  }

  /** The step that moves the {@link #followers}, if there are any. */
  public static Optional<Step> following(Effect effect, Repo repo) {
    List<String> moved = new ArrayList<>();
    for (RepoPath path : followers(effect, repo)) {
      ObjectId commit = Objects.requireNonNull(effect.index().get(path)).to().get(0).id();
      requireNothingLost(repo, path, commit, false);
      moved.add(path.toString());
    }
    return moved.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Step.git(
                    "Check out the recorded commit in the submodule "
                        + Words.list(moved, 10)
                        + ", as submodule.recurse asks",
                    GitCommand.of("submodule", "update", "--checkout", "--no-fetch").paths(moved))
                .reaching(Step.Reach.OUTSIDE));
  }
}
