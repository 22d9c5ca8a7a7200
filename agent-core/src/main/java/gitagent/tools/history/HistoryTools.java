package gitagent.tools.history;

import gitagent.contract.Tool;
import java.util.List;

/** This group's part of the registry. */
public final class HistoryTools {
  private HistoryTools() {}

  public static List<Tool<?>> all() {
    return List.of(
        new MergeBranch(),
        new Pull(),
        new RollbackToCommit(),
        new ForceReset(),
        new AmendCommit(),
        new RewordCommit(),
        new SquashCommits(),
        new DropCommit(),
        new RevertCommit(),
        new CherryPick(),
        new RebaseBranch());
  }
}
