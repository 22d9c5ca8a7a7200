package gitagent.tools.worktree;

import gitagent.contract.Tool;
import java.util.List;

/** This group's part of the registry. */
public final class WorktreeTools {
  private WorktreeTools() {}

  public static List<Tool<?>> all() {
    return List.of(
        new GitStatus(),
        new GetWorkingDiff(),
        new StageFiles(),
        new UnstageFiles(),
        new DiscardChanges(),
        new CleanUntracked());
  }
}
