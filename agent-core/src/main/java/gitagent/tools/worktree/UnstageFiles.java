package gitagent.tools.worktree;

import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Step;
import gitagent.contract.Tool;
import gitagent.diff.ChosenWork;
import gitagent.git.GitCommand;
import gitagent.git.RepoPath;
import gitagent.text.Words;
import java.util.List;

public final class UnstageFiles implements Tool<PathArguments> {
  @Override
  public Spec<PathArguments> spec() {
    return Spec.of(
        "unstage_files",
        "Unstage files or directories, keeping the edits.",
        PathArguments.class,
        Risk.WRITE,
        Spec.Trait.EVERYDAY,
        Spec.Trait.CAN_DESTROY,
        Spec.Trait.DURING_OPERATION);
  }

  @Override
  public Plan plan(PathArguments args, Context context) {
    ChosenWork selection = ChosenWork.of(context.repo(), args.paths());
    List<RepoPath> files =
        selection.changed(change -> change.index() != '.' || change.isIntended());
    if (files.isEmpty()) {
      return Plan.answer(Outcome.of("Nothing there is staged.").with("unstaged", files));
    }
    // Resetting a whole directory would also forget its conflicts.
    List<RepoPath> paths = selection.conflicts().isEmpty() ? args.holding(files) : files;
    // Unlike `restore --staged`, this works before the first commit.
    Step step =
        Step.git("Unstage " + Words.list(files, 5), GitCommand.of("reset", "--quiet").files(paths));
    return Plan.of(
        step,
        (after, output) ->
            Outcome.of("Unstaged " + Words.list(files, 5) + ".").with("unstaged", files));
  }
}
