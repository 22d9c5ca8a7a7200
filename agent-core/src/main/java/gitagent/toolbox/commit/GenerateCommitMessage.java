package gitagent.toolbox.commit;

import gitagent.git.FileChange;
import gitagent.git.Repo;
import gitagent.message.DiffSample;
import gitagent.message.Draft;
import gitagent.message.MessageWriter;
import gitagent.text.Words;
import gitagent.tool.Arg;
import gitagent.tool.Context;
import gitagent.tool.Outcome;
import gitagent.tool.Plan;
import gitagent.tool.Risk;
import gitagent.tool.Spec;
import gitagent.tool.Tool;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

final class GenerateCommitMessage implements Tool<GenerateCommitMessage.Args> {
  record Args(
      @Arg(kind = Arg.Kind.PATH) @Nullable List<String> paths,
      @Nullable Boolean all,
      @Nullable String hint) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "generate_commit_message",
        "Suggest a message for what commit_changes would commit, without committing.",
        Args.class,
        Risk.READ);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    Selection selection = Selection.of(args.paths(), args.all(), repo);
    DiffSample sample = selection.sample(repo);
    if (sample.files().isEmpty()) {
      throw selection.nothingToCommit();
    }
    Draft draft =
        new MessageWriter(context, repo.status().branch())
            .write(sample, Objects.requireNonNullElse(args.hint(), ""));
    return Plan.answer(
        Outcome.of(
                "A message for " + Words.count(sample.files().size(), "file") + ":",
                "message",
                draft.message(),
                "files",
                sample.files().stream().map(FileChange::path).toList(),
                "left_out",
                selection.allLeftOut())
            .showing(draft.message())
            .warning(selection.untracked().warnings())
            .warning(draft.warnings()));
  }
}
