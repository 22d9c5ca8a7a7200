package gitagent.toolbox.raw;

import java.util.List;
import gitagent.tool.Tool;
/** This group's part of the registry. */
public final class RawTools {
  private RawTools() {}

  public static List<Tool<?>> all() {
    return List.of(new RunGit());
  }
}
