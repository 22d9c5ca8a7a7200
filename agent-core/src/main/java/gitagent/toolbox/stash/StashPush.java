package gitagent.toolbox.stash;

import gitagent.diff.Selection;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.Stash;
import gitagent.git.Status;
import gitagent.loss.InTheWay;
import gitagent.text.Words;
import gitagent.tool.Arg;
import gitagent.tool.Context;
import gitagent.tool.Forecast;
import gitagent.tool.Loss;
import gitagent.tool.Outcome;
import gitagent.tool.Plan;
import gitagent.tool.Risk;
import gitagent.tool.Scope;
import gitagent.tool.Spec;
import gitagent.tool.Step;
import gitagent.tool.Tool;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

final class StashPush implements Tool<StashPush.Args> {
  record Args(@Nullable String message, @Arg(kind = Arg.Kind.PATH) @Nullable List<String> paths) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "stash_push",
        "Put uncommitted work aside, untracked files too.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.EVERYDAY,
        Spec.Trait.CAN_DESTROY);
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
    Selection selection = Selection.of(repo, args.paths());
    List<String> warnings = new ArrayList<>();
    List<Status.Change> changes =
        selection.changes().stream().filter(change -> !change.submodule()).toList();
    List<String> staying = new ArrayList<>(selection.nested());
    selection.changes().stream()
        .filter(Status.Change::submodule)
        .forEach(change -> staying.add(change.path()));
    if (!staying.isEmpty()) {
      warnings.add(
          "Submodules and nested repositories stay as they are: " + Words.list(staying, 10) + ".");
    }
    Push push =
        new Push(args.message(), changes, selection.untracked(), Push.suitsGit(repo, selection));
    List<String> files = push.files();
    if (files.isEmpty()) {
      return Plan.answer(
          Outcome.of("Nothing to stash.", "stashed", false, "stash", null).warning(warnings));
    }
    if (status.head() == null) {
      throw new Failure(
          ErrorCode.NOT_FOUND, "Git cannot stash before the first commit.", "Make a first commit.");
    }
    List<String> deleted =
        changes.stream()
            .filter(c -> c.index() == 'D' || c.worktree() == 'D')
            .map(Status.Change::path)
            .toList();
    InTheWay inTheWay = InTheWay.of(repo, deleted);
    Set<String> stashed = new HashSet<>(files);
    List<Loss> overwritten =
        new InTheWay(
                unstashed(inTheWay.untracked(), stashed), unstashed(inTheWay.ignored(), stashed))
            .losses(repo);
    Step step =
        Step.of("Stash " + Words.count(files.size(), "file"), push)
            .touching(Scope.paths(files))
            .losing(overwritten)
            .detailed(Words.list(files, 20));
    return Plan.of(
            step,
            (after, output) -> {
              Stash stash = after.stashes().get(0);
              return Outcome.of(
                  "Stashed " + Words.count(files.size(), "file") + " as " + stash.name() + ".",
                  "stashed",
                  true,
                  "stash",
                  stash.hash(),
                  "name",
                  stash.name(),
                  "files",
                  files);
            })
        .warning(warnings);
  }

  @Override
  public Plan sketch(Args args, Context context, Forecast forecast) {
    List<String> paths = Objects.requireNonNullElse(args.paths(), List.of());
    GitCommand push = Push.command(args.message());
    return Plan.sketch(
        paths.isEmpty()
            ? Step.git("Stash what is uncommitted by then", push)
            : Step.git("Stash " + Words.list(paths, 10), push.paths(paths)));
  }

  private static List<String> unstashed(List<String> paths, Set<String> stashed) {
    return paths.stream().filter(path -> !stashed.contains(path)).toList();
  }
}
