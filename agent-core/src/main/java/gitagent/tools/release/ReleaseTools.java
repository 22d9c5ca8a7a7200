package gitagent.tools.release;

import gitagent.contract.Tool;
import java.util.List;

/** This group's part of the registry. */
public final class ReleaseTools {
  private ReleaseTools() {}

  public static List<Tool<?>> all() {
    return List.of(new CreateTag(), new PrepareRelease());
  }
}
