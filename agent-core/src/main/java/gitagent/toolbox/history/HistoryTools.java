package gitagent.toolbox.history;

import gitagent.tool.Tool;
import java.util.List;

/** This group's part of the registry. */
public final class HistoryTools {
  private HistoryTools() {}

  public static List<Tool<?>> all() {
    return List.of();
  }
}
