package gitagent.tools.inspect;

import gitagent.contract.Tool;
import java.util.List;

/** This group's part of the registry. */
public final class InspectTools {
  private InspectTools() {}

  public static List<Tool<?>> all() {
    return List.of(new ShowCommitLog(), new ShowCommit(), new Blame(), new ReadFile());
  }
}
