package gitagent.tools.conflict;

import gitagent.contract.Action;
import gitagent.contract.Context;
import gitagent.contract.NoArguments;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Step;
import gitagent.contract.Tool;
import gitagent.git.Blob;
import gitagent.git.GitCommand;
import gitagent.git.Operation;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.text.Words;
import gitagent.tools.worktree.PutBack;
import gitagent.worktree.IndexWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

public final class AbortOperation implements Tool<NoArguments> {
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
          ? EndOperation.onlyParked(repo, "abort")
          : EndOperation.plan(unnamed(repo), "The conflicted files are as they were.", repo);
    }
    Step step =
        switch (operation) {
          case BISECT -> bisect(repo);
          case STASH_POP -> StoppedPop.of(repo).abort();
          default -> abort(repo, operation);
        };
    String kept = operation == Operation.STASH_POP ? " The stash is kept." : "";
    return EndOperation.plan(step, "The " + operation.id() + " is aborted." + kept, repo);
  }

  private static Step abort(Repo repo, Operation operation) {
    String subcommand = ContinueOperation.subcommand(repo, operation);
    List<GitCommand> commands = new ArrayList<>();
    // Git refuses to abort over an edit to a file that it merged, except in a rebase, which it
    // resets whatever the files hold. Either way such edits are among the losses.
    if (!subcommand.equals("rebase")) {
      List<RepoPath> reworked =
          repo.status().changed(c -> !c.submodule() && c.index() != '.' && c.worktree() != '.');
      commands.addAll(IndexWriter.update(reworked, "--remove"));
    }
    commands.add(GitCommand.of(subcommand, "--abort"));
    return Step.of(
        "Abort the " + operation.id() + " and go back to how things were before it",
        new Action.AfterRefresh(new Action.RunGit(commands)));
  }

  private static Step bisect(Repo repo) {
    return Step.git(
        "End the bisect"
            + repo.gitFile("BISECT_START").map(name -> " and go back to " + name).orElse(""),
        GitCommand.of("bisect", "reset"));
  }

  /**
   * Conflicts that git gives no name, as after its own {@code stash pop}. Nothing records what was
   * staged before, so only the conflicted files go back, to our side.
   */
  private static Step unnamed(Repo repo) {
    Map<RepoPath, Blob> ours = new HashMap<>();
    List<RepoPath> paths = repo.status().conflicts();
    for (Conflict conflict : Conflict.all(repo)) {
      if (conflict.ours() != null) {
        ours.put(conflict.file(), conflict.ours());
      }
    }
    return Step.of(
        "Put "
            + Words.list(paths, 10)
            + " back as before the conflict; files that merged cleanly stay as they are",
        new PutBack(paths, ours));
  }
}
