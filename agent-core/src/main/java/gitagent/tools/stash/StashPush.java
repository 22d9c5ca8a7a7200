package gitagent.tools.stash;

import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Step;
import gitagent.diff.ChosenWork;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Stash;
import gitagent.git.Status;
import gitagent.text.Words;
import gitagent.tools.part.ChosenParts;
import gitagent.tools.part.PartTool;
import gitagent.tools.part.Selection;
import gitagent.tools.part.WorkHunks;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

public final class StashPush implements PartTool<StashPush.Args> {
  record Args(
      @Nullable String message,
      @Arg(kind = Arg.Kind.PATH) @Nullable List<String> paths,
      @Nullable List<String> hunks,
      @Nullable String lines)
      implements Selection.Given {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "stash_push",
        "Put uncommitted work aside, untracked files too.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.EVERYDAY,
        Spec.Trait.CAN_DESTROY,
        Spec.Trait.REMEMBERED);
  }

  @Override
  public WorkHunks.Side side() {
    return WorkHunks.Side.EITHER;
  }

  @Override
  public String verb() {
    return "Stash";
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    Status status = repo.status();
    if (!status.conflicts().isEmpty()) {
      throw new Failure(
          ErrorCode.CONFLICTS,
          "Git cannot stash the conflicts in " + Words.list(status.conflicts(), 10) + ".",
          "Settle them with resolve_conflict first.");
    }
    if (args.selection().isPartial()) {
      requireCommit(status);
      try (ChosenParts parts = new ChosenParts(repo, args.selection(), side())) {
        return Plan.of(
            parts.movingStep("Stash " + parts.words(), StashParts.of(parts, args.message())),
            report(parts.words(), parts.paths()));
      }
    }
    ChosenWork selection = ChosenWork.of(repo, args.paths());
    List<String> warnings = new ArrayList<>(selection.warnings());
    List<Status.Change> changes =
        selection.changes().stream().filter(change -> !change.submodule()).toList();
    List<String> staying = new ArrayList<>(selection.nested());
    staying.addAll(RepoPath.names(selection.changed(Status.Change::submodule)));
    if (!staying.isEmpty()) {
      warnings.add(
          "Submodules and nested repositories stay as they are: " + Words.list(staying, 10) + ".");
    }
    MakeStash push =
        new MakeStash(
            args.message(), changes, selection.untracked(), MakeStash.suitsGit(repo, selection));
    List<RepoPath> files = push.files();
    if (files.isEmpty()) {
      return Plan.answer(
          Outcome.of("Nothing to stash.")
              .with("stashed", false)
              .with("stash", null)
              .warning(warnings));
    }
    requireCommit(status);
    String words = Words.count(files.size(), "file");
    return Plan.of(Step.of("Stash " + words, push), report(words, files)).warning(warnings);
  }

  private static void requireCommit(Status status) {
    if (status.head() == null) {
      throw new Failure(
          ErrorCode.NOT_FOUND, "Git cannot stash before the first commit.", "Make a first commit.");
    }
  }

  private static Plan.Report report(String words, List<RepoPath> files) {
    return (after, output) -> {
      Stash stash = after.stashes().get(0);
      return Outcome.of("Stashed " + words + " as " + stash.name() + ".")
          .with("stashed", true)
          .with("stash", stash.hash())
          .with("name", stash.name())
          .with("files", files);
    };
  }
}
