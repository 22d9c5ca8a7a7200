package gitagent.tools.commit;

import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Step;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.Operation;
import gitagent.git.Repo;
import gitagent.git.Status;
import gitagent.message.DiffSample;
import gitagent.message.Draft;
import gitagent.message.MessageWriter;
import gitagent.parking.Parked;
import gitagent.patch.Patch;
import gitagent.text.Words;
import gitagent.tools.part.ChosenParts;
import gitagent.tools.part.PartTool;
import gitagent.tools.part.Selection;
import gitagent.tools.part.WorkHunks;
import gitagent.worktree.EditedTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

public final class CommitChanges implements PartTool<CommitChanges.Args> {

  record Args(
      @Arg(value = "Omit to have it written from the diff", kind = Arg.Kind.MESSAGE)
          @Nullable String message,
      @Arg(kind = Arg.Kind.PATH) @Nullable List<String> paths,
      boolean all,
      @Nullable List<String> hunks,
      @Nullable String lines,
      @Arg(unlisted = true) boolean tracked,
      @Arg(unlisted = true) boolean signoff)
      implements Selection.Given {}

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
  public WorkHunks.Side side() {
    return WorkHunks.Side.EITHER_TO_KEEP;
  }

  @Override
  public String verb() {
    return "Commit";
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    repo.requireNoOperation("commit_changes", Operation.MERGE);
    Plan plan = args.selection().isPartial() ? ofParts(args, context) : ofFiles(args, context);
    return repo.status().branch() != null
        ? plan
        : plan.warning(
            List.of(
                "HEAD is detached, so no branch will hold this commit. create_branch keeps it."));
  }

  private Plan ofParts(Args args, Context context) {
    Repo repo = context.repo();
    repo.requireNoOperation("a commit of some lines");
    if (args.all()) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          "hunks and lines mean only those, and all means everything.",
          "Give one or the other.");
    }
    String branch = repo.status().branch();
    try (ChosenParts parts = new ChosenParts(repo, args.selection(), side())) {
      Draft draft =
          args.message() != null ? new Draft(args.message(), List.of()) : write(parts, context);
      String message = draft.message();
      Step step =
          parts.movingStep(
              "Commit " + parts.words() + on(branch),
              CommitParts.of(
                  parts, MakeCommit.command(message).withIf(args.signoff(), "--signoff")));
      return Plan.of(
              step.saying(message).detailed(step.detail() + "\n\n" + message),
              (after, output) ->
                  new CommitReport(uncommitted(after.shownStatus())).after(after, output))
          .warning(draft.warnings())
          .pinning("message", message);
    }
  }

  private static Draft write(ChosenParts parts, Context context) {
    EditedTree tree = parts.committed();
    parts.blobs.store(parts.view());
    DiffSample sample =
        DiffSample.of(Patch.between(tree.base(), tree.store(parts.view())), parts.view());
    return new MessageWriter(context, context.repo().status().branch()).write(sample, "");
  }

  private static List<String> uncommitted(Status status) {
    return Stream.concat(
            status.changes().stream().map(Status.Change::name), status.untrackedNames().stream())
        .toList();
  }

  private static Plan ofFiles(Args args, Context context) {
    Repo repo = context.repo();
    String branch = repo.status().branch();
    boolean merging = CommitChoice.isMerging(repo);
    CommitChoice selection =
        args.tracked() && args.paths() == null
            ? CommitChoice.tracked(repo)
            : CommitChoice.of(args.paths(), args.all(), repo);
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

    GitCommand commit =
        message == null
            ? GitCommand.of("commit", "-q", "--no-edit", "--cleanup=strip")
            : MakeCommit.command(message);
    commit = commit.withIf(args.signoff(), "--signoff");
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
    Plan plan = Plan.of(step, new CommitReport(selection.allLeftOut())).warning(warnings);
    return message == null ? plan : plan.pinning("message", message);
  }

  static String on(@Nullable String branch) {
    return branch == null ? " on the detached HEAD" : " on " + branch;
  }
}
