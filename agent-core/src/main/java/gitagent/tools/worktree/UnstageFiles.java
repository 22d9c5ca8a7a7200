package gitagent.tools.worktree;

import gitagent.contract.Action;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Step;
import gitagent.diff.ChosenWork;
import gitagent.git.GitCommand;
import gitagent.git.RepoPath;
import gitagent.text.Words;
import gitagent.tools.part.ChosenFile;
import gitagent.tools.part.ChosenParts;
import gitagent.tools.part.PartTool;
import gitagent.tools.part.WorkHunks;
import java.util.List;

public final class UnstageFiles implements PartTool<PathArguments> {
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
  public WorkHunks.Side side() {
    return WorkHunks.Side.STAGED;
  }

  @Override
  public String verb() {
    return "Unstage";
  }

  @Override
  public Plan plan(PathArguments args, Context context) {
    if (args.selection().isPartial()) {
      try (ChosenParts parts = new ChosenParts(context.repo(), args.selection(), side())) {
        Outcome done =
            Outcome.of("Unstaged " + parts.words() + ".").with("unstaged", parts.paths());
        Action action = parts.unstaging();
        String words = "Unstage " + parts.words();
        // A staged line that the file no longer has is nowhere else.
        boolean inFiles = parts.files.stream().allMatch(ChosenFile::isStagedStillInFile);
        return Plan.of(
            inFiles ? parts.movingStep(words, action) : parts.step(words, action),
            (after, output) -> done);
      }
    }
    ChosenWork selection = args.selection().files(context.repo(), side());
    List<RepoPath> files =
        selection.changed(change -> change.index() != '.' || change.isIntended());
    if (files.isEmpty()) {
      return Plan.answer(Outcome.of("Nothing there is staged.").with("unstaged", files));
    }
    // Resetting a whole directory would also forget its conflicts.
    List<RepoPath> paths = selection.conflicts().isEmpty() ? args.holding(files) : files;
    // Unlike `restore --staged`, this works before the first commit.
    Action reset =
        new FileCommand(GitCommand.of("reset", "--quiet"), FileCommand.Job.UNSTAGE, paths);
    Step step = Step.of("Unstage " + Words.list(files, 5), reset);
    return Plan.of(
        step,
        (after, output) ->
            Outcome.of("Unstaged " + Words.list(files, 5) + ".").with("unstaged", files));
  }
}
