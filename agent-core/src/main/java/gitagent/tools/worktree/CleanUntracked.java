package gitagent.tools.worktree;

import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Step;
import gitagent.contract.Tool;
import gitagent.diff.ChosenWork;
import gitagent.git.RepoPath;
import gitagent.text.Words;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

public final class CleanUntracked implements Tool<CleanUntracked.Args> {
  record Args(@Arg(kind = Arg.Kind.PATH) @Nullable List<String> paths) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "clean_untracked",
        "Delete untracked files, but not ignored ones.",
        Args.class,
        Risk.DESTRUCTIVE);
  }

  @Override
  public Plan plan(Args args, Context context) {
    ChosenWork selection = ChosenWork.of(context.repo(), args.paths());
    List<String> warnings = new ArrayList<>(selection.warnings());
    if (!selection.nested().isEmpty()) {
      warnings.add("Nested repositories are kept: " + Words.list(selection.nested(), 10) + ".");
    }
    return selection.untracked().isEmpty()
        ? Plan.answer(
            Outcome.of("There are no untracked files to delete.")
                .with("deleted", List.of())
                .warning(warnings))
        : deleting(selection.untracked()).warning(warnings);
  }

  static Plan deleting(List<RepoPath> files) {
    Step step =
        Step.of("Delete " + Words.count(files.size(), "untracked file"), new DeleteFiles(files))
            .rated(Risk.DESTRUCTIVE);
    return Plan.of(
        step,
        (after, output) ->
            Outcome.of("Deleted " + Words.list(files, 5) + ".").with("deleted", files));
  }
}
