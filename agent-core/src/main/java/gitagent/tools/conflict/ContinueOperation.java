package gitagent.tools.conflict;

import gitagent.contract.Action;
import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Step;
import gitagent.contract.Tool;
import gitagent.contract.Trial;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.Operation;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.StoppedRebase;
import gitagent.text.Words;
import gitagent.tools.history.SquashMerge;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

public final class ContinueOperation implements Tool<ContinueOperation.Args> {
  record Args(@Arg("leave out the stopped commit") boolean skip) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "continue_operation",
        "Go on with the merge, rebase or the like once conflicts are resolved; brings back parked work.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.DURING_OPERATION,
        Spec.Trait.CAN_DESTROY);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    if (args.skip()) {
      return Skip.plan(repo);
    }
    List<RepoPath> open = repo.status().conflicts();
    if (!open.isEmpty()) {
      throw new Failure(
          ErrorCode.CONFLICTS,
          "There are still conflicts in " + Words.list(open, 10) + ".",
          "Resolve each with resolve_conflict; for a file mended by hand, give only its path.");
    }
    Operation operation = repo.operation().orElse(null);
    if (operation == null) {
      return EndOperation.onlyParked(repo, "continue");
    }
    Step step =
        switch (operation) {
          case BISECT ->
              throw new Failure(
                  ErrorCode.OPERATION_IN_PROGRESS,
                  "A bisect goes on when you judge the commit that is checked out.",
                  "Call bisect with mark: good, bad or skip; abort_operation ends it.");
          case STASH_POP -> StoppedPop.of(repo).finish();
          default -> commit(repo, operation);
        };
    return EndOperation.plan(step, "The " + operation.id() + " is finished.", repo);
  }

  private static Step commit(Repo repo, Operation operation) {
    String command = subcommand(repo, operation);
    List<RepoPath> staged = repo.status().staged();
    List<RepoPath> unstaged = repo.status().changed(c -> c.worktree() != '.' && !c.submodule());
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
          "Apply it by hand and stage it, leave it out with skip, or use abort_operation.");
    }
    // Git stops at a copy that resolving has left empty; only a rebase drops it by itself. Without
    // its head, the copy has been committed by hand.
    boolean empty =
        staged.isEmpty()
            && (operation == Operation.CHERRY_PICK || operation == Operation.REVERT)
            && repo.resolve(operation.name() + "_HEAD").isPresent();
    List<GitCommand> commands = new ArrayList<>();
    if (!staged.isEmpty()) {
      keepingMessage(repo).ifPresent(commands::add);
    }
    boolean more = operation == Operation.REBASE || repo.gitFile("sequencer/head").isPresent();
    if (commands.isEmpty() || more) {
      commands.add(GitCommand.of(command, empty ? "--skip" : "--continue"));
    }
    String words =
        "Continue the "
            + operation.id()
            + (empty
                ? ", leaving out this commit since nothing is left of it"
                : staged.isEmpty() ? "" : ", committing " + Words.list(staged, 10));
    return withScripts(Step.of(words, new Action.RunGit(commands)), repo);
  }

  /** The git command that continues or aborts the operation. */
  static String subcommand(Repo repo, Operation operation) {
    return Files.exists(repo.layout().gitDir().resolve("rebase-apply/applying"))
        ? "am"
        : operation.id();
  }

  /** Shows the shell commands that the rest of a rebase will run. Its rehearsal leaves them out. */
  static Step withScripts(Step step, Repo repo) {
    List<String> scripts =
        StoppedRebase.of(repo.original()).map(StoppedRebase::scripts).orElse(List.of());
    return scripts.isEmpty()
        ? step
        : step.reaching(Step.Reach.OUTSIDE)
            .tried(Trial.WHOLE)
            .showing(scripts)
            .detailed("It also runs:\n" + String.join("\n", scripts))
            .owning("It also runs:");
  }

  /** Git's own continue would take the lines of a message that start with "#" for comments. */
  private static Optional<GitCommand> keepingMessage(Repo repo) {
    if (SquashMerge.stoppedMessage(repo).isPresent()) {
      return Optional.of(GitCommand.of("commit", "--no-edit", "--cleanup=whitespace"));
    }
    String comment =
        repo.config("core.commentstring")
            .or(() -> repo.config("core.commentchar"))
            .filter(c -> !c.equals("auto"))
            .orElse("#");
    // Only a commit that is copied as it is keeps its message, and not one that is squashed.
    boolean picks =
        repo.gitFile("rebase-merge/done")
            .flatMap(done -> done.lines().reduce((earlier, later) -> later))
            .filter(line -> line.matches("(pick|p) .*"))
            .isPresent();
    return repo.resolve(picks ? "REBASE_HEAD" : "CHERRY_PICK_HEAD")
        .filter(
            hash ->
                repo.text(GitCommand.of("log", "-1", "--format=%B", hash, "--"))
                    .lines()
                    .anyMatch(line -> line.startsWith(comment)))
        .map(hash -> GitCommand.of("commit", "--cleanup=verbatim", "--reuse-message=" + hash));
  }
}
