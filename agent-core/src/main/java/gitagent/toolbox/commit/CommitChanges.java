package gitagent.toolbox.commit;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.Operation;
import gitagent.git.PendingCommit;
import gitagent.git.Repo;
import gitagent.message.DiffSample;
import gitagent.message.Draft;
import gitagent.message.MessageWriter;
import gitagent.parking.Parked;
import gitagent.text.Words;
import gitagent.tool.Arg;
import gitagent.tool.Context;
import gitagent.tool.Forecast;
import gitagent.tool.Intent;
import gitagent.tool.Plan;
import gitagent.tool.Risk;
import gitagent.tool.Scope;
import gitagent.tool.Spec;
import gitagent.tool.Step;
import gitagent.tool.Tool;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

final class CommitChanges implements Tool<CommitChanges.Args> {
  /** After these the same changes are still there to commit. */
  private static final Set<String> KEEP_CHANGES =
      Set.of("create_branch", "switch_branch", "create_tag", "run_script");

  record Args(
      @Arg("Omit to have it written from the diff") @Nullable String message,
      @Arg(kind = Arg.Kind.PATH) @Nullable List<String> paths,
      @Nullable Boolean all) {}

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
    return plan(args, context, context.repo().status().branch());
  }

  @Override
  public Plan sketch(Args args, Context context, Forecast forecast) {
    if (KEEP_CHANGES.containsAll(forecast.tools())) {
      try {
        return plan(args, context, forecast.branch());
      } catch (Failure notYet) {
        // A script may yet write what is to be committed.
        context.repo().cancellation().check();
      }
    }
    String message = args.message();
    List<String> paths = Objects.requireNonNullElse(args.paths(), List.of());
    String what =
        !paths.isEmpty()
            ? Words.list(paths, 10)
            : Boolean.TRUE.equals(args.all())
                ? "everything"
                : "what is staged by then (all changes, if nothing is)";
    GitCommand commit = message == null ? GitCommand.of("commit") : MakeCommit.command(message);
    return Plan.sketch(
        Step.git(
                "Commit "
                    + what
                    + on(forecast.branch())
                    + (message == null ? ", with a message written from the diff" : ""),
                paths.isEmpty() ? commit : commit.manyPaths(paths))
            .meaning(new Intent.Commits(message, true, List.of())));
  }

  private Plan plan(Args args, Context context, @Nullable String branch) {
    Repo repo = context.repo();
    refuseDuringOperation(repo);
    boolean merging = Selection.isMerging(repo);
    Selection selection = Selection.of(args.paths(), args.all(), repo);
    DiffSample sample = selection.sample(repo);
    List<String> warnings = new ArrayList<>(selection.warnings());
    String message = args.message();
    if (message == null && !merging) {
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
    PendingCommit content = selection.content();
    String files = Words.count(sample.files().size(), "file");
    Step step =
        Step.of(
                (merging ? "Commit the merge (" + files + ")" : "Commit " + files) + on(branch),
                new MakeCommit(selection.staging().orElse(null), commit))
            // A hook may rewrite what it is given, and untracked files are saved only if named.
            .touching(Scope.paths(selection.untracked().files()))
            .showing(List.of(CommitReport.key(sample.files())))
            .meaning(new Intent.Commits(message, content.index(), content.files()))
            .detailed(
                CommitReport.list(sample.files()) + (message == null ? "" : "\n\n" + message));
    Plan plan =
        Plan.of(step, new CommitReport(message, sample.files(), selection)).warning(warnings);
    return message == null ? plan : plan.pinning("message", message);
  }

  static String on(@Nullable String branch) {
    return branch == null ? " on the detached HEAD" : " on " + branch;
  }

  private static void refuseDuringOperation(Repo repo) {
    Operation operation = repo.operation().orElse(Operation.MERGE);
    if (operation != Operation.MERGE) {
      throw new Failure(
          ErrorCode.OPERATION_IN_PROGRESS,
          "A " + operation.id() + " is under way, so commit_changes cannot run.",
          "Finish it with continue_operation or leave it with abort_operation.");
    }
  }
}
