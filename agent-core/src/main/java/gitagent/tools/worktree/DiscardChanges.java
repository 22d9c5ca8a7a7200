package gitagent.tools.worktree;

import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Loss;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Step;
import gitagent.diff.ChosenWork;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.ObjectFormat;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Status;
import gitagent.text.Words;
import gitagent.tools.part.ChosenFile;
import gitagent.tools.part.ChosenParts;
import gitagent.tools.part.PartTool;
import gitagent.tools.part.Selection;
import gitagent.tools.part.ShownRow;
import gitagent.tools.part.WorkHunks;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

public final class DiscardChanges implements PartTool<DiscardChanges.Args> {
  record Args(
      @Arg(kind = Arg.Kind.PATH) @Nullable String path,
      @Nullable List<String> hunks,
      @Nullable String lines,
      @Arg(unlisted = true) @Nullable ShownRow row)
      implements Selection.Given {
    Args {
      if (row == null && path == null && (hunks == null || hunks.isEmpty())) {
        throw new Failure(
            ErrorCode.INVALID_ARGUMENTS,
            "discard_changes needs path.",
            "Name a file or directory, \".\" for all, or hunks.");
      }
    }

    @Override
    public List<String> paths() {
      return Stream.ofNullable(path).toList();
    }
  }

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "discard_changes",
        "Throw away staged and unstaged edits to a file or directory.",
        Args.class,
        Risk.DESTRUCTIVE,
        Spec.Trait.EVERYDAY);
  }

  @Override
  public WorkHunks.Side side() {
    return WorkHunks.Side.EITHER_TO_REMOVE;
  }

  @Override
  public String verb() {
    return "Discard";
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    ShownRow row = args.row();
    if (!args.selection().isPartial()) {
      return row == null ? whole(repo, args.paths().get(0)) : DiscardUnstaged.plan(row, repo);
    }
    WorkHunks.Side side = row == null ? side() : WorkHunks.Side.UNSTAGED;
    try (ChosenParts parts = new ChosenParts(repo, args.selection(), side)) {
      Outcome done =
          Outcome.of("Discarded " + parts.words() + ".").with("discarded", parts.paths());
      // The rehearsal would name each file's edits as a whole, and most of them stay.
      Step step = parts.movingStep("Discard " + parts.words(), parts.reverting());
      String lines =
          ObjectFormat.of(repo)
              .blobOf(step.detail() + parts.files.stream().map(ChosenFile::versions).toList())
              .hex();
      return Plan.of(
          step.losing(List.of(new Loss(parts.words(), "lines " + lines))), (after, output) -> done);
    }
  }

  private static Plan whole(Repo repo, String given) {
    ChosenWork selection = ChosenWork.of(repo, List.of(given));
    List<RepoPath> files = new ArrayList<>(selection.conflicts());
    files.addAll(selection.changed(change -> !change.submodule()));
    List<RepoPath> named =
        selection.untracked().stream().filter(file -> file.toString().equals(given)).toList();
    if (files.isEmpty() && !named.isEmpty()) {
      return CleanUntracked.deleting(named);
    }
    Set<RepoPath> replaced = Set.copyOf(files);
    List<RepoPath> kept = new ArrayList<>(selection.changed(Status.Change::submodule));
    selection.untracked().stream().filter(path -> !path.isWithin(replaced)).forEach(kept::add);
    List<String> warnings =
        kept.isEmpty()
            ? List.of()
            : List.of("Untracked files and submodules are kept: " + Words.list(kept, 5) + ".");
    String where = given.equals(".") ? "tracked files" : given;
    if (files.isEmpty()) {
      return Plan.answer(
          Outcome.of("There is nothing to discard in " + where + ".")
              .with("discarded", files)
              .warning(warnings));
    }
    // Named one by one: a directory would also reset files whose edits status is told to hide.
    String source = repo.status().head() == null ? ObjectFormat.of(repo).emptyTree().hex() : "HEAD";
    Step step =
        Step.of("Discard the changes to " + where, FileCommand.discard(source, files))
            .rated(Risk.DESTRUCTIVE);
    return Plan.of(
            step,
            (after, output) ->
                Outcome.of("Discarded the changes to " + Words.list(files, 5) + ".")
                    .with("discarded", files))
        .warning(warnings);
  }
}
