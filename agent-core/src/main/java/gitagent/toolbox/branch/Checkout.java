package gitagent.toolbox.branch;

import gitagent.diff.EntryChange;
import gitagent.diff.LineCount;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.git.Status;
import gitagent.loss.InTheWay;
import gitagent.loss.Losses;
import gitagent.text.Words;
import gitagent.tool.Loss;
import gitagent.tool.Scope;
import gitagent.tool.Step;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** What moving HEAD to another commit does to uncommitted work, known before git is asked. */
final class Checkout {
  private Checkout() {}

  /** Adds the files touched and all that is lost, or fails where git would refuse. */
  static Step onto(String commit, Step step, Repo repo) {
    Status status = repo.status();
    String from = LineCount.base(repo);
    Set<String> edited =
        status.changes().stream()
            .filter(
                change ->
                    !change.submodule() && (change.index() != '.' || change.worktree() != 'D'))
            .map(Status.Change::path)
            .collect(Collectors.toSet());
    Set<String> changed =
        edited.isEmpty()
            ? edited
            : EntryChange.between(repo, from, commit, edited::contains).keySet();
    Set<String> blocked = new TreeSet<>(status.conflicts());
    if (!changed.isEmpty()) {
      // Git lets an edit through if the index already holds the target's version.
      blocked.addAll(EntryChange.toIndex(repo, commit, changed::contains).keySet());
    }
    InTheWay inTheWay = InTheWay.between(repo, from, commit);
    blocked.addAll(inTheWay.untracked());
    if (!blocked.isEmpty()) {
      throw new Failure(
          ErrorCode.DIRTY_WORKTREE,
          "Switching would overwrite your uncommitted work in " + Words.list(blocked, 10) + ".",
          "Put it aside with stash_push or commit it, then switch.");
    }
    String head = status.head();
    List<Loss> left =
        status.branch() == null && head != null
            ? Losses.commits(repo, head, List.of(), List.of(commit))
            : List.of();
    return step.touching(Scope.trees(List.of(commit)))
        .showing(List.of("at " + commit))
        .losing(inTheWay.losses(repo))
        .losing(left)
        .detailed(status.isClean() ? "" : "Your uncommitted changes come along.");
  }
}
