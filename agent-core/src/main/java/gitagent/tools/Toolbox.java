package gitagent.tools;

import gitagent.contract.Registry;
import gitagent.contract.Tool;
import gitagent.tools.branch.BranchTools;
import gitagent.tools.commit.CommitTools;
import gitagent.tools.conflict.ConflictTools;
import gitagent.tools.history.HistoryTools;
import gitagent.tools.inspect.InspectTools;
import gitagent.tools.raw.RawTools;
import gitagent.tools.release.ReleaseTools;
import gitagent.tools.remote.RemoteTools;
import gitagent.tools.repos.RepoTools;
import gitagent.tools.stash.StashTools;
import gitagent.tools.state.StateTools;
import gitagent.tools.undo.UndoTools;
import gitagent.tools.worktree.WorktreeTools;
import java.util.List;
import java.util.stream.Stream;

/** Every tool, gathered from the groups. */
public final class Toolbox {
  private Toolbox() {}

  public static Registry registry() {
    return new Registry(
        Stream.of(
                WorktreeTools.all(),
                BranchTools.all(),
                CommitTools.all(),
                StashTools.all(),
                RemoteTools.all(),
                InspectTools.all(),
                HistoryTools.all(),
                ConflictTools.all(),
                ReleaseTools.all(),
                UndoTools.all(),
                RawTools.all(),
                RepoTools.all(),
                StateTools.all(),
                List.<Tool<?>>of(new AskUser()))
            .flatMap(List::stream)
            .toList());
  }
}
