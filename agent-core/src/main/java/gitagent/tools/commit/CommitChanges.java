package gitagent.tools.commit;

import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Step;
import gitagent.contract.Tool;
import gitagent.git.GitCommand;
import gitagent.git.Operation;
import gitagent.git.Repo;
import gitagent.message.DiffSample;
import gitagent.message.Draft;
import gitagent.message.MessageWriter;
import gitagent.parking.Parked;
import gitagent.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

public final class CommitChanges implements Tool<CommitChanges.Args> {

  record Args(
      @Arg("Omit to have it written from the diff") @Nullable String message,
      @Arg(kind = Arg.Kind.PATH) @Nullable List<String> paths,
      boolean all) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "commit_changes",
        "Commit what is staged, or all changes if nothing is. paths: only those. all: everything.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.EVERYDAY,
        Spec.Trait.DURING_OPERATION);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    repo.requireNoOperation("commit_changes", Operation.MERGE);
    String branch = repo.status().branch();
    boolean merging = CommitChoice.isMerging(repo);
    CommitChoice selection = CommitChoice.of(args.paths(), args.all(), repo);
    String message = args.message();
    // Only a message that is still to be written needs the lines of the change.
    DiffSample sample =
        message == null && !merging ? DiffSample.of(selection.content(), repo) : null;
    int changed = (sample == null ? selection.content().files(repo) : sample.files()).size();
    if (changed == 0 && !merging) {
      throw selection.nothingToCommit();
    }
    List<String> warnings = new ArrayList<>(selection.warnings());
    if (sample != null) {
      Draft draft = new MessageWriter(context, branch).write(sample, "");
      message = draft.message();
      warnings.addAll(draft.warnings());
    }
    if (merging) {
      Parked.describe(repo).ifPresent(warnings::add);
    }
    if (branch == null) {
      warnings.add("HEAD is detached, so no branch will hold this commit. create_branch keeps it.");
    }
    GitCommand commit =
        message == null
            ? GitCommand.of("commit", "-q", "--no-edit", "--cleanup=strip")
            : MakeCommit.command(message);
    if (!selection.only().isEmpty()) {
      commit = commit.with("--only").manyPaths(selection.only());
    }

    String files = Words.count(changed, "file");
    Step step =
        Step.of(
                (merging ? "Commit the merge (" + files + ")" : "Commit " + files) + on(branch),
                new MakeCommit(selection.staging().orElse(null), commit))
            .saying(message)
            .detailed(Objects.requireNonNullElse(message, ""));
    Plan plan = Plan.of(step, new CommitReport(selection)).warning(warnings);
    return message == null ? plan : plan.pinning("message", message);
  }

  static String on(@Nullable String branch) {
    return branch == null ? " on the detached HEAD" : " on " + branch;
  }
}
