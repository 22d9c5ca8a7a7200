package gitagent.tools.raw;

import gitagent.contract.Tool;
import java.util.List;

/** This group's part of the registry. */
public final class RawTools {
  private RawTools() {}

  public static List<Tool<?>> all() {
    return List.of(new RunGit());
  }
}
