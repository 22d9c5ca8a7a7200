package gitagent.toolbox.raw;

import gitagent.tool.Tool;
import java.util.List;

/** This group's part of the registry. */
public final class RawTools {
  private RawTools() {}

  public static List<Tool<?>> all() {
    return List.of(new RunGit());
  }
}
