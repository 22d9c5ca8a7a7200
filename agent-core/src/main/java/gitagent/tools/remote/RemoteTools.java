package gitagent.tools.remote;

import gitagent.contract.Tool;
import java.util.List;

/** This group's part of the registry. */
public final class RemoteTools {
  private RemoteTools() {}

  public static List<Tool<?>> all() {
    return List.of(new Fetch(), new Push());
  }
}
