package gitagent.tools.worktree;

import gitagent.contract.Action;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Step;
import gitagent.diff.ChosenWork;
import gitagent.diff.PathSet;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.text.Words;
import gitagent.tools.commit.Untracked;
import gitagent.tools.part.ChosenParts;
import gitagent.tools.part.PartTool;
import gitagent.tools.part.WorkHunks;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

public final class StageFiles implements PartTool<PathArguments> {
  @Override
  public Spec<PathArguments> spec() {
    return Spec.of(
        "stage_files",
        "Stage files or directories (git add), or only some hunks or lines.",
        PathArguments.class,
        Risk.WRITE,
        Spec.Trait.EVERYDAY,
        Spec.Trait.CAN_DESTROY,
        Spec.Trait.DURING_OPERATION);
  }

  @Override
  public WorkHunks.Side side() {
    return WorkHunks.Side.UNSTAGED;
  }

  @Override
  public String verb() {
    return "Stage";
  }

  @Override
  public Plan plan(PathArguments args, Context context) {
    Repo repo = context.repo();
    if (args.selection().isPartial()) {
      try (ChosenParts parts = new ChosenParts(repo, args.selection(), side())) {
        Outcome done = Outcome.of("Staged " + parts.words() + ".").with("staged", parts.paths());
        return Plan.of(
            parts.movingStep("Stage " + parts.words(), parts.staging()), (after, output) -> done);
      }
    }
    List<String> paths = args.selection().paths();
    ChosenWork selection = args.selection().files(repo, side());
    List<RepoPath> tracked = new ArrayList<>(selection.conflicts());
    tracked.addAll(selection.changed(change -> change.worktree() != '.'));
    // Otherwise "stage everything, then commit" would take what "commit everything" leaves out.
    List<String> output = Untracked.below(paths, repo).output();
    PathSet built = new PathSet(output.stream().map(path -> path.replaceFirst("/$", "")).toList());
    List<RepoPath> untracked =
        selection.untracked().stream()
            .filter(path -> output.isEmpty() || !built.covers(path))
            .toList();
    List<String> files =
        RepoPath.names(Stream.concat(tracked.stream(), untracked.stream()).toList());
    refuseIgnored(repo, new PathSet(paths).missing(files));
    List<String> warnings =
        new Untracked(List.of(), output, selection.nested(), selection.hidesSome()).warnings();
    if (files.isEmpty()) {
      return Plan.answer(
          Outcome.of("Nothing there needs staging.").with("staged", files).warning(warnings));
    }
    List<Action> commands = new ArrayList<>();
    if (!tracked.isEmpty()) {
      // A plain add refuses tracked files inside an ignored directory.
      commands.add(staging(GitCommand.of("add", "--update"), args.holding(tracked)));
    }
    if (!untracked.isEmpty()) {
      // In a sparse checkout git would stage some, then fail at a new file outside the cone.
      boolean sparse = repo.isOn("core.sparsecheckout");
      commands.add(
          staging(
              GitCommand.of("add").withIf(sparse, "--sparse"),
              warnings.isEmpty() && !sparse ? args.holding(untracked) : untracked));
    }
    Step step = Step.of("Stage " + Words.list(files, 5), new Action.InTurn(commands));
    return Plan.of(
            step,
            (after, printed) ->
                Outcome.of("Staged " + Words.list(files, 5) + ".").with("staged", files))
        .warning(warnings);
  }

  private static Action staging(GitCommand add, List<RepoPath> paths) {
    return new FileCommand(add, FileCommand.Job.STAGE, paths);
  }

  private static void refuseIgnored(Repo repo, List<String> idle) {
    if (idle.isEmpty()) {
      return;
    }
    String input = idle.stream().map(path -> "./" + path + "\0").collect(Collectors.joining());
    String ignored =
        repo.attempt(GitCommand.of("check-ignore", "-z", "--stdin").input(input)).out();
    if (!ignored.isEmpty()) {
      throw new Failure(
          ErrorCode.NOT_ALLOWED,
          "Git ignores " + ignored.substring(2, ignored.indexOf('\0')) + ".",
          "To track it, take its pattern out of .gitignore first.");
    }
  }
}
