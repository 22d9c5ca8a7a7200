package gitagent.tools.commit;

import gitagent.contract.Action;
import gitagent.contract.TypedForm;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.tools.part.ChosenParts;
import gitagent.tools.part.SetVersions;
import gitagent.worktree.EditedTree;
import java.util.List;
import java.util.stream.Stream;

/** Commits some lines. Other staged work stays staged, and no file is written. */
public record CommitParts(EditedTree tree, SetVersions staging, GitCommand commit)
    implements Action {
  public static CommitParts of(ChosenParts parts, GitCommand commit) {
    return new CommitParts(parts.committed(), parts.staging(), commit);
  }

  @Override
  public List<String> commands() {
    return Stream.concat(staging.commands().stream(), Stream.of(MakeCommit.display(commit)))
        .toList();
  }

  @Override
  public List<String> typed() {
    return Stream.concat(
            staging.typed().stream(), Stream.of(TypedForm.of(MakeCommit.display(commit))))
        .toList();
  }

  @Override
  public String apply(GitWriter git) {
    String output =
        IndexRollback.around(
            git,
            () -> {
              staging.apply(git);
              return MakeCommit.ofTree(tree, commit, git);
            });
    GitWriter after = git.uninterruptible();
    HookEdits.stage(HookEdits.since(tree, after.repo()), after);
    return output;
  }
}
