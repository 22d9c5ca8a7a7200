package gitagent.toolbox.conflict;

import gitagent.diff.LineCount;
import gitagent.git.Blob;
import gitagent.git.Blobs;
import gitagent.git.GitCommand;
import gitagent.git.Operation;
import gitagent.git.Repo;
import gitagent.git.Status;
import gitagent.loss.InTheWay;
import gitagent.loss.Losses;
import gitagent.parking.HardReset;
import gitagent.text.Words;
import gitagent.tool.Action;
import gitagent.tool.Context;
import gitagent.tool.Loss;
import gitagent.tool.NoArguments;
import gitagent.tool.Plan;
import gitagent.tool.Risk;
import gitagent.tool.Scope;
import gitagent.tool.Spec;
import gitagent.tool.Step;
import gitagent.tool.Tool;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

final class AbortOperation implements Tool<NoArguments> {
  @Override
  public Spec<NoArguments> spec() {
    return Spec.of(
        "abort_operation",
        "Leave the merge, rebase, bisect or the like, and go back to before it.",
        NoArguments.class,
        Risk.WRITE,
        Spec.Trait.DURING_OPERATION,
        Spec.Trait.CAN_DESTROY);
  }

  @Override
  public Plan plan(NoArguments args, Context context) {
    Repo repo = context.repo();
    Operation operation = repo.operation().orElse(null);
    if (operation == null) {
      return repo.status().conflicts().isEmpty()
          ? Ending.onlyParked(repo, "abort")
          : Ending.plan(unnamed(repo), "merge", "The conflicted files are as they were.", repo);
    }
    Step step =
        switch (operation) {
          case BISECT -> bisect(repo);
          case STASH_POP -> StashPop.of(repo).abort();
          default -> abort(repo, operation);
        };
    String kept = operation == Operation.STASH_POP ? " The stash is kept." : "";
    return Ending.plan(step, operation.id(), "The " + operation.id() + " is aborted." + kept, repo);
  }

  private static Step abort(Repo repo, Operation operation) {
    Sequence sequence = new Sequence(repo);
    // Only a rebase resets hard. The others keep unstaged edits to files that they did not touch.
    List<String> reset = new ArrayList<>(repo.status().conflicts());
    repo.status().changes().stream()
        .filter(change -> change.index() != '.' || operation == Operation.REBASE)
        .forEach(change -> reset.add(change.path()));
    List<GitCommand> commands = new ArrayList<>();
    // Git refuses to abort over an edit to a file that it merged. Such edits are among the losses.
    List<String> reworked =
        repo.status().changes().stream()
            .filter(c -> !c.submodule() && c.index() != '.' && c.worktree() != '.')
            .map(Status.Change::path)
            .toList();
    if (!reworked.isEmpty()) {
      commands.add(
          GitCommand.of("update-index", "--remove", "-z", "--stdin")
              .input(Blobs.separated(reworked)));
    }
    commands.add(sequence.resetting(operation, "--abort"));
    Step step =
        Step.of(
                "Abort the " + operation.id() + " and go back to how things were before it",
                new Action.RunGit(commands))
            .touching(Scope.paths(reset).plus(Scope.trees(sequence.start().stream().toList())))
            .losing(HandWork.at(repo, reset))
            .losing(madeSoFar(repo, sequence));
    if (operation == Operation.REBASE) {
      return HardReset.to(sequence.start().orElseGet(() -> LineCount.base(repo)), step, repo)
          .losing(sequence.gainedMeanwhile());
    }
    return HardReset.sparingUnedited(step)
        .losing(
            sequence
                .start()
                .map(start -> InTheWay.ofCommit(repo, start).losses(repo))
                .orElse(List.of()));
  }

  /** The commits made so far that are not plain copies of the originals. */
  private static List<Loss> madeSoFar(Repo repo, Sequence sequence) {
    Optional<String> start = sequence.start();
    Optional<String> onto = sequence.onto();
    if (start.isEmpty() || onto.isEmpty()) {
      return List.of();
    }
    Set<String> originals = Set.copyOf(changes(repo, onto.get() + ".." + start.get()).values());
    String range = onto.get() + "..HEAD";
    Map<String, String> made = changes(repo, range);
    return repo.log(List.of(range)).stream()
        .filter(
            c ->
                c.parents().size() > 1
                    || (made.containsKey(c.hash()) && !originals.contains(made.get(c.hash()))))
        .map(
            c ->
                new Loss(
                    "commit " + c.oneLine() + ", as it was resolved or changed here",
                    Loss.commitKey(c.hash())))
        .toList();
  }

  /** Each commit's patch id. With no context lines, a clean replay keeps its original's. */
  private static Map<String, String> changes(Repo repo, String range) {
    GitCommand patches =
        GitCommand.of("log", "--patch", "--unified=0", "--format=commit %H", range, "--");
    return repo.text(
            GitCommand.of("patch-id").input(in -> repo.stream(patches, out -> out.transferTo(in))))
        .lines()
        .map(line -> line.split(" ", 2))
        .collect(Collectors.toMap(ids -> ids[1], ids -> ids[0], (first, second) -> first));
  }

  private static Step bisect(Repo repo) {
    Optional<String> start = new Sequence(repo).read("BISECT_START");
    Step step =
        Step.git(
            "End the bisect" + start.map(name -> " and go back to " + name).orElse(""),
            GitCommand.of("bisect", "reset"));
    String head = repo.status().head();
    return start
        .flatMap(repo::resolve)
        .map(
            commit ->
                step.touching(Scope.trees(List.of(commit)))
                    .losing(
                        new InTheWay(List.of(), InTheWay.ofCommit(repo, commit).ignored())
                            .losses(repo))
                    .losing(
                        head == null
                            ? List.of()
                            : Losses.commits(repo, head, List.of(), List.of(commit))))
        .orElse(step);
  }

  /**
   * Conflicts that git gives no name, as after its own {@code stash pop}. Nothing records what was
   * staged before, so only the conflicted files go back, to our side.
   */
  private static Step unnamed(Repo repo) {
    Map<String, Blob> ours = new HashMap<>();
    List<String> paths = repo.status().conflicts();
    for (Conflict conflict : Conflict.all(repo)) {
      if (conflict.ours() != null) {
        ours.put(conflict.path(), conflict.ours());
      }
    }
    return Step.of(
            "Put "
                + Words.list(paths, 10)
                + " back as before the conflict; files that merged cleanly stay as they are",
            new PutBack(paths, ours))
        .touching(Scope.paths(paths))
        .losing(HandWork.at(repo, paths));
  }
}
