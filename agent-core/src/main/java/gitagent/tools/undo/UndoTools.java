package gitagent.tools.undo;

import gitagent.contract.Tool;
import java.util.List;

/** This group's part of the registry. */
public final class UndoTools {
  private UndoTools() {}

  public static List<Tool<?>> all() {
    return List.of(new Undo(), new Redo(), new FindLostWork());
  }
}
