package gitagent.tools;

import gitagent.contract.Registry;
import java.util.List;

/** Every tool, in the order of help. Names are written in full, so that a tool takes one line. */
public final class Toolbox {
  private Toolbox() {}

  public static Registry registry() {
    return new Registry(
        List.of(
            new gitagent.tools.worktree.GitStatus(),
            new gitagent.tools.worktree.GetWorkingDiff(),
            new gitagent.tools.worktree.StageFiles(),
            new gitagent.tools.worktree.UnstageFiles(),
            new gitagent.tools.worktree.DiscardChanges(),
            new gitagent.tools.worktree.CleanUntracked(),
            new gitagent.tools.branch.CurrentBranch(),
            new gitagent.tools.branch.ListBranches(),
            new gitagent.tools.branch.CreateBranch(),
            new gitagent.tools.branch.SwitchBranch(),
            new gitagent.tools.branch.DeleteBranch(),
            new gitagent.tools.branch.BranchDiff(),
            new gitagent.tools.commit.CommitChanges(),
            new gitagent.tools.commit.GenerateCommitMessage(),
            new gitagent.tools.commit.IgnorePaths(),
            new gitagent.tools.commit.SplitCommit(),
            new gitagent.tools.stash.StashPush(),
            new gitagent.tools.stash.StashPop(),
            new gitagent.tools.stash.StashList(),
            new gitagent.tools.stash.StashDrop(),
            new gitagent.tools.remote.Fetch(),
            new gitagent.tools.remote.Push(),
            new gitagent.tools.inspect.ShowCommitLog(),
            new gitagent.tools.inspect.ShowCommit(),
            new gitagent.tools.inspect.Blame(),
            new gitagent.tools.inspect.ReadFile(),
            new gitagent.tools.inspect.DescribeBranch(),
            new gitagent.tools.history.MergeBranch(),
            new gitagent.tools.history.Pull(),
            new gitagent.tools.history.RollbackToCommit(),
            new gitagent.tools.history.ForceReset(),
            new gitagent.tools.history.AmendCommit(),
            new gitagent.tools.history.RewordCommit(),
            new gitagent.tools.history.SquashCommits(),
            new gitagent.tools.history.DropCommit(),
            new gitagent.tools.history.RevertCommit(),
            new gitagent.tools.history.CherryPick(),
            new gitagent.tools.history.RebaseBranch(),
            new gitagent.tools.history.MoveCommits(),
            new gitagent.tools.absorb.Absorb(),
            new gitagent.tools.stack.Sync(),
            new gitagent.tools.stack.CleanBranches(),
            new gitagent.tools.conflict.ShowConflicts(),
            new gitagent.tools.conflict.ResolveConflict(),
            new gitagent.tools.conflict.ContinueOperation(),
            new gitagent.tools.conflict.AbortOperation(),
            new gitagent.tools.bisect.Bisect(),
            new gitagent.tools.release.CreateTag(),
            new gitagent.tools.release.PrepareRelease(),
            new gitagent.tools.undo.Undo(),
            new gitagent.tools.undo.Redo(),
            new gitagent.tools.undo.Checkpoint(),
            new gitagent.tools.undo.Rewind(),
            new gitagent.tools.undo.FindLostWork(),
            new gitagent.tools.undo.RestoreFile(),
            new gitagent.tools.raw.RunGit(),
            new gitagent.tools.repos.ReposOverview(false),
            new gitagent.tools.state.ProposeChange(),
            new gitagent.tools.state.ForgetMemory(),
            new gitagent.tools.state.RunWorkflow(),
            new gitagent.tools.state.Recall(),
            new gitagent.tools.state.RunScript(),
            new gitagent.tools.state.ShareState(),
            new AskUser(),
            new Finish()));
  }
}
