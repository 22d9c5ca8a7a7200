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
import gitagent.git.GitCommand;
import gitagent.git.ObjectFormat;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Status;
import gitagent.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

public final class DiscardChanges implements Tool<DiscardChanges.Args> {
  record Args(@Arg(kind = Arg.Kind.PATH) String path) {}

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
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    ChosenWork selection = ChosenWork.of(repo, List.of(args.path()));
    List<RepoPath> files = new ArrayList<>(selection.conflicts());
    files.addAll(selection.changed(change -> !change.submodule()));
    List<RepoPath> named =
        selection.untracked().stream().filter(path -> path.toString().equals(args.path())).toList();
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
    String where = args.path().equals(".") ? "tracked files" : args.path();
    if (files.isEmpty()) {
      return Plan.answer(
          Outcome.of("There is nothing to discard in " + where + ".")
              .with("discarded", files)
              .warning(warnings));
    }
    // Named one by one: a directory would also reset files whose edits status is told to hide.
    String source = repo.status().head() == null ? ObjectFormat.of(repo).emptyTree().hex() : "HEAD";
    GitCommand restore =
        GitCommand.of("restore", "--source=" + source, "--staged", "--worktree").files(files);
    Step step = Step.git("Discard the changes to " + where, restore).rated(Risk.DESTRUCTIVE);
    return Plan.of(
            step,
            (after, output) ->
                Outcome.of("Discarded the changes to " + Words.list(files, 5) + ".")
                    .with("discarded", files))
        .warning(warnings);
  }
}
