package gitagent.toolbox.worktree;

import gitagent.diff.Selection;
import gitagent.git.GitCommand;
import gitagent.git.Status;
import gitagent.text.Words;
import gitagent.tool.Context;
import gitagent.tool.Outcome;
import gitagent.tool.Plan;
import gitagent.tool.Risk;
import gitagent.tool.Spec;
import gitagent.tool.Step;
import gitagent.tool.Tool;
import java.util.List;

final class UnstageFiles implements Tool<Paths> {
  @Override
  public Spec<Paths> spec() {
    return Spec.of(
        "unstage_files",
        "Unstage files or directories, keeping the edits.",
        Paths.class,
        Risk.WRITE,
        Spec.Trait.EVERYDAY,
        Spec.Trait.CAN_DESTROY,
        Spec.Trait.DURING_OPERATION);
  }

  @Override
  public Plan plan(Paths args, Context context) {
    Selection selection = Selection.of(context.repo(), args.paths());
    List<String> files =
        selection.changes().stream()
            .filter(change -> change.index() != '.' || change.worktree() == 'A')
            .map(Status.Change::path)
            .toList();
    if (files.isEmpty()) {
      return Plan.answer(Outcome.of("Nothing there is staged.", "unstaged", files));
    }
    // Resetting a whole directory would also forget its conflicts.
    List<String> paths = selection.conflicts().isEmpty() ? args.holding(files) : files;
    // Unlike `restore --staged`, this works before the first commit.
    Step step =
        Step.git(
            "Unstage " + Words.list(files, 5), GitCommand.of("reset", "--quiet").manyPaths(paths));
    return Plan.of(
        step,
        (after, output) -> Outcome.of("Unstaged " + Words.list(files, 5) + ".", "unstaged", files));
  }
}
