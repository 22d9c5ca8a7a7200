package gitagent.tools.commit;

import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Tool;
import gitagent.git.Repo;
import gitagent.message.DiffSample;
import gitagent.message.Draft;
import gitagent.message.MessageWriter;
import gitagent.patch.FileChange;
import gitagent.text.Words;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

public final class GenerateCommitMessage implements Tool<GenerateCommitMessage.Args> {
  record Args(
      @Arg(kind = Arg.Kind.PATH) @Nullable List<String> paths,
      boolean all,
      @Nullable String hint,
      @Arg(unlisted = true) boolean tracked) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "generate_commit_message",
        "Suggest a message for what commit_changes would commit, without committing.",
        Args.class,
        Risk.READ);
  }

  /** The message for what a commit with no arguments would take. */
  public static String suggest(Context context) {
    Plan plan = new GenerateCommitMessage().plan(new Args(null, false, null, false), context);
    return plan.report().after(context.repo(), "").data().path("message").asText();
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    CommitChoice selection =
        args.tracked() && args.paths() == null
            ? CommitChoice.tracked(repo)
            : CommitChoice.of(args.paths(), args.all(), repo);
    DiffSample sample = DiffSample.of(selection.content(), repo);
    if (sample.files().isEmpty()) {
      throw selection.nothingToCommit();
    }
    Draft draft =
        new MessageWriter(context, repo.status().branch())
            .write(sample, Objects.requireNonNullElse(args.hint(), ""));
    return Plan.answer(
        Outcome.of("A message for " + Words.count(sample.files().size(), "file") + ":")
            .with("message", draft.message())
            .with("files", sample.files().stream().map(FileChange::path).toList())
            .with("left_out", selection.allLeftOut())
            .showing(draft.message())
            .warning(selection.untracked().warnings())
            .warning(draft.warnings()));
  }
}
