package gitagent.tools.stash;

import gitagent.contract.Tool;
import java.util.List;

/** This group's part of the registry. */
public final class StashTools {
  private StashTools() {}

  public static List<Tool<?>> all() {
    return List.of(new StashPush(), new StashPop(), new StashList(), new StashDrop());
  }
}
