package gitagent.tools.branch;

import gitagent.contract.Tool;
import java.util.List;

/** This group's part of the registry. */
public final class BranchTools {
  private BranchTools() {}

  public static List<Tool<?>> all() {
    return List.of(
        new CurrentBranch(),
        new ListBranches(),
        new CreateBranch(),
        new SwitchBranch(),
        new DeleteBranch(),
        new BranchDiff());
  }
}
