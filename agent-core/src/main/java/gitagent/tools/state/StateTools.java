package gitagent.tools.state;

import gitagent.contract.Tool;
import java.util.List;

/** This group's part of the registry. */
public final class StateTools {
  private StateTools() {}

  public static List<Tool<?>> all() {
    return List.of(
        new ProposeChange(), new RunWorkflow(), new Recall(), new RunScript(), new ShareState());
  }
}
