package gitagent.toolbox;

import gitagent.tool.Registry;
import gitagent.tool.Tool;
import gitagent.toolbox.branch.BranchTools;
import gitagent.toolbox.commit.CommitTools;
import gitagent.toolbox.conflict.ConflictTools;
import gitagent.toolbox.history.HistoryTools;
import gitagent.toolbox.inspect.InspectTools;
import gitagent.toolbox.raw.RawTools;
import gitagent.toolbox.release.ReleaseTools;
import gitagent.toolbox.remote.RemoteTools;
import gitagent.toolbox.repos.RepoTools;
import gitagent.toolbox.stash.StashTools;
import gitagent.toolbox.state.StateTools;
import gitagent.toolbox.undo.UndoTools;
import gitagent.toolbox.worktree.WorktreeTools;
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
