package gitagent.tools.commit;

import gitagent.contract.Tool;
import java.util.List;

/** This group's part of the registry. */
public final class CommitTools {
  private CommitTools() {}

  public static List<Tool<?>> all() {
    return List.of(
        new CommitChanges(), new GenerateCommitMessage(), new IgnorePaths(), new SplitCommit());
  }
}
