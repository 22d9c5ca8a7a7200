package gitagent.tools.worktree;

import gitagent.contract.Action;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Step;
import gitagent.contract.Trial;
import gitagent.diff.ChosenWork;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Status;
import gitagent.text.Words;
import gitagent.tools.part.ShownRow;
import gitagent.tools.part.WorkHunks;
import gitagent.worktree.DirtyPaths;
import gitagent.worktree.WorkTree;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Discards one row that is not staged. What is staged of the same file stays. */
final class DiscardUnstaged {
  private DiscardUnstaged() {}

  static Plan plan(ShownRow row, Repo repo) {
    ChosenWork work = row.work(repo, WorkHunks.Side.UNSTAGED);
    if (work.changes().isEmpty()) {
      return CleanUntracked.deleting(work.untracked());
    } else if (!work.changed(Status.Change::submodule).isEmpty()) {
      throw new Failure(
          ErrorCode.NOT_ALLOWED,
          row.path() + " is a submodule, and no snapshot holds its files.",
          "Discard the changes in its own repository.");
    }
    Set<RepoPath> intents = DirtyPaths.of(repo).intended();
    List<RepoPath> restored =
        work.changed(change -> true).stream().filter(file -> !intents.contains(file)).toList();
    List<RepoPath> intended =
        work.changed(change -> true).stream().filter(intents::contains).toList();
    List<RepoPath> deleted =
        Stream.concat(work.changed(Status.Change::isIntended).stream(), work.untracked().stream())
            .toList();
    restored.forEach(file -> requireRoom(file, deleted, repo));

    List<Action> actions = new ArrayList<>();
    if (!deleted.isEmpty()) {
      actions.add(new DeleteFiles(deleted));
    }
    if (!intended.isEmpty()) {
      // Restoring a file that is only intended would leave it empty.
      actions.add(Action.git(GitCommand.of("rm", "--quiet", "--cached").files(intended)));
    }
    if (!restored.isEmpty()) {
      actions.add(Action.git(GitCommand.of("restore", "--worktree").files(restored)));
    }
    List<RepoPath> files =
        Stream.concat(work.changed(change -> true).stream(), work.untracked().stream()).toList();
    Step step =
        Step.of(
            "Discard the unstaged changes to " + Words.list(files, 5), new Action.InTurn(actions));
    Outcome done =
        Outcome.of("Discarded the unstaged changes to " + Words.list(files, 5) + ".")
            .with("discarded", files);
    return Plan.of(
        step.tried(Trial.WHOLE.with(files)).rated(Risk.DESTRUCTIVE), (after, output) -> done);
  }

  /** To bring a file back, git would delete whatever has taken its place. */
  private static void requireRoom(RepoPath file, List<RepoPath> deleted, Repo repo) {
    try {
      List<RepoPath> others = new ArrayList<>(new WorkTree(repo.root()).inTheWayOf(file));
      others.removeAll(deleted);
      if (!others.isEmpty()) {
        throw new Failure(
            ErrorCode.NOT_ALLOWED,
            "Bringing back " + file + " would delete " + Words.list(others, 5) + ".",
            "Move or discard what is in its way first.");
      }
    } catch (IOException e) {
      throw Failure.io("read " + file, e);
    }
  }
}
