package gitagent.tools.absorb;

import gitagent.contract.Action;
import gitagent.contract.Loss;
import gitagent.contract.Step;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Blob;
import gitagent.git.GitCommand;
import gitagent.git.GitHooks;
import gitagent.git.GitWriter;
import gitagent.git.NewBlobs;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Scratch;
import gitagent.git.ScratchIndex;
import gitagent.git.TreeListing;
import gitagent.host.Exit;
import gitagent.text.Words;
import gitagent.tools.commit.IndexRollback;
import gitagent.worktree.EditedTree;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Stages some work, lets the pre-commit hook judge it as it would a fixup commit, and then rewrites
 * the commits that take it in. If no commit changes, the index goes back to what it was.
 *
 * @param tree HEAD with that work and no other
 */
record TakeInWork(Action staging, NewBlobs blobs, EditedTree tree, Action rewrite)
    implements Action {
  static Step around(Step step, Action staging, Folding folding) {
    Map<RepoPath, Blob> files = folding.atHead();
    return step.wrapped(
            "",
            new TakeInWork(
                staging, folding.plan.blobs, new EditedTree("HEAD", files), step.action()))
        .tried(
            step.trial()
                .with(
                    Stream.concat(step.trial().paths().stream(), files.keySet().stream()).toList()))
        .keeping(files.keySet().stream().map(Loss::sourceOf).toList());
  }

  @Override
  public List<String> commands() {
    return Stream.concat(staging.commands().stream(), rewrite.commands().stream()).toList();
  }

  @Override
  public List<String> typed() {
    return rewrite.typed();
  }

  @Override
  public String apply(GitWriter git) {
    return IndexRollback.around(
        git,
        () -> {
          staging.apply(git);
          if (!tree.files().isEmpty() && GitHooks.areSetUp(git.repo())) {
            runHook(git);
          }
          return rewrite.apply(git);
        });
  }

  private void runHook(GitWriter git) {
    Repo repo = git.repo();
    blobs.store(repo);
    try (ScratchIndex index = ScratchIndex.copyOf(repo, Scratch.inside(repo.layout()))) {
      tree.loadInto(index, repo);
      String before = index.treeAfter(List.of());
      Exit<String> exit =
          git.attempt(index.on(GitCommand.of("hook", "run", "--ignore-missing", "pre-commit")));
      if (!exit.ok()) {
        throw new Failure(
            ErrorCode.GIT_FAILED,
            ("The pre-commit hook refused, so no commit was changed.\n" + exit.out() + exit.err())
                .strip(),
            "Mend what the hook reports, then try again.");
      }
      Set<RepoPath> changed =
          TreeListing.between(repo, before, index.treeAfter(List.of())).keySet();
      if (!changed.isEmpty()) {
        throw new Failure(
            ErrorCode.CHANGED_SINCE,
            "The pre-commit hook rewrote "
                + Words.list(changed, 10)
                + ", so no commit was changed.",
            "Look at what it wrote, then ask again for a new preview.");
      }
    }
  }
}
