package gitagent.toolbox.worktree;

import gitagent.diff.Selection;
import gitagent.text.Words;
import gitagent.tool.Arg;
import gitagent.tool.Context;
import gitagent.tool.Outcome;
import gitagent.tool.Plan;
import gitagent.tool.Risk;
import gitagent.tool.Spec;
import gitagent.tool.Step;
import gitagent.tool.Tool;
import java.util.List;
import org.jspecify.annotations.Nullable;

final class CleanUntracked implements Tool<CleanUntracked.Args> {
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
    Selection selection = Selection.of(context.repo(), args.paths());
    List<String> warnings =
        selection.nested().isEmpty()
            ? List.of()
            : List.of("Nested repositories are kept: " + Words.list(selection.nested(), 10) + ".");
    return selection.untracked().isEmpty()
        ? Plan.answer(
            Outcome.of("There are no untracked files to delete.", "deleted", List.of())
                .warning(warnings))
        : deleting(selection.untracked()).warning(warnings);
  }

  static Plan deleting(List<String> files) {
    Step step =
        Step.of("Delete " + Words.count(files.size(), "untracked file"), new DeleteFiles(files))
            .rated(Risk.DESTRUCTIVE);
    return Plan.of(
        step,
        (after, output) -> Outcome.of("Deleted " + Words.list(files, 5) + ".", "deleted", files));
  }
}
