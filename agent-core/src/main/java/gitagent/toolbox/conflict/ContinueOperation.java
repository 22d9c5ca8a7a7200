package gitagent.toolbox.conflict;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.Operation;
import gitagent.git.Repo;
import gitagent.git.Status;
import gitagent.parking.Parked;
import gitagent.text.Words;
import gitagent.tool.Action;
import gitagent.tool.Context;
import gitagent.tool.Forecast;
import gitagent.tool.Intent;
import gitagent.tool.NoArguments;
import gitagent.tool.Plan;
import gitagent.tool.Risk;
import gitagent.tool.Spec;
import gitagent.tool.Step;
import gitagent.tool.Tool;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

final class ContinueOperation implements Tool<NoArguments> {
  @Override
  public Spec<NoArguments> spec() {
    return Spec.of(
        "continue_operation",
        "Go on with the merge, rebase or the like once conflicts are resolved; brings back parked work.",
        NoArguments.class,
        Risk.WRITE,
        Spec.Trait.DURING_OPERATION,
        Spec.Trait.CAN_DESTROY);
  }

  @Override
  public Plan plan(NoArguments args, Context context) {
    Repo repo = context.repo();
    List<String> open = repo.status().conflicts();
    if (!open.isEmpty()) {
      throw new Failure(
          ErrorCode.CONFLICTS,
          "There are still conflicts in " + Words.list(open, 10) + ".",
          "Resolve each with resolve_conflict; for a file mended by hand, give only its path.");
    }
    Operation operation = repo.operation().orElse(null);
    if (operation == null) {
      return Ending.onlyParked(repo, "continue");
    }
    Step step =
        switch (operation) {
          case BISECT ->
              throw new Failure(
                  ErrorCode.OPERATION_IN_PROGRESS,
                  "A bisect goes on when you judge the commit that is checked out.",
                  "Use run_git with `bisect good` or `bisect bad`; abort_operation ends it.");
          case STASH_POP -> StashPop.of(repo).finish();
          default -> commit(repo, operation);
        };
    return Ending.plan(step, operation.id(), "The " + operation.id() + " is finished.", repo);
  }

  private static Step commit(Repo repo, Operation operation) {
    Sequence sequence = new Sequence(repo);
    String command = sequence.command(operation);
    List<String> staged = repo.status().staged();
    List<String> unstaged =
        repo.status().changes().stream()
            .filter(c -> c.worktree() != '.' && !c.submodule())
            .map(Status.Change::path)
            .toList();
    if (command.equals("rebase") && !unstaged.isEmpty()) {
      throw new Failure(
          ErrorCode.DIRTY_WORKTREE,
          "A rebase cannot go on over the unstaged edits to " + Words.list(unstaged, 10) + ".",
          "Stage them to make them part of this commit, or discard them.");
    }
    if (command.equals("am") && staged.isEmpty()) {
      throw new Failure(
          ErrorCode.NOTHING_TO_COMMIT,
          "Nothing of the patch at which git am stopped is staged, so going on would leave it out.",
          "Apply it by hand and stage it, leave it out with `git am --skip`, or use abort_operation.");
    }
    // Git stops at a copy that resolving has left empty; only a rebase drops it by itself. Without
    // its head, the copy has been committed by hand.
    boolean empty =
        staged.isEmpty()
            && (operation == Operation.CHERRY_PICK || operation == Operation.REVERT)
            && repo.resolve(operation.name() + "_HEAD").isPresent();
    List<GitCommand> commands = new ArrayList<>();
    if (!staged.isEmpty()) {
      keepingMessage(repo, sequence).ifPresent(commands::add);
    }
    boolean more = operation == Operation.REBASE || sequence.start().isPresent();
    if (commands.isEmpty() || more) {
      commands.add(GitCommand.of(command, empty ? "--skip" : "--continue"));
    }
    String words =
        "Continue the "
            + operation.id()
            + (empty
                ? ", leaving out this commit since nothing is left of it"
                : staged.isEmpty() ? "" : ", committing " + Words.list(staged, 10));
    return sequence.goingOn(
        Step.of(words, new Action.RunGit(commands))
            .meaning(new Intent.Commits(null, true, List.of())));
  }

  /** Git's own continue would take the lines of a message that start with "#" for comments. */
  private static Optional<GitCommand> keepingMessage(Repo repo, Sequence sequence) {
    String comment = repo.config("core.commentchar").filter(c -> !c.equals("auto")).orElse("#");
    return sequence
        .copying()
        .filter(
            hash ->
                repo.text(GitCommand.of("log", "-1", "--format=%B", hash, "--"))
                    .lines()
                    .anyMatch(line -> line.startsWith(comment)))
        .map(hash -> GitCommand.of("commit", "--cleanup=verbatim", "--reuse-message=" + hash));
  }

  @Override
  public Plan sketch(NoArguments args, Context context, Forecast forecast) {
    Repo repo = context.repo();
    Optional<Operation> operation = repo.operation();
    String words =
        "Continue the "
            + operation.map(Operation::id).orElse("operation")
            + (Parked.describe(repo).isPresent() ? ", then bring back your parked edits" : "");
    Optional<Operation> committing =
        operation.filter(o -> o != Operation.STASH_POP && o != Operation.BISECT);
    return Plan.sketch(
        committing
            .map(
                o ->
                    Step.git(words, GitCommand.of(o.id(), "--continue"))
                        .meaning(new Intent.Commits(null, true, List.of())))
            .orElseGet(() -> Step.git(words)));
  }
}
