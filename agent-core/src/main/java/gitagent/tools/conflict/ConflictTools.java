package gitagent.tools.conflict;

import gitagent.contract.Tool;
import java.util.List;

/** This group's part of the registry. */
public final class ConflictTools {
  private ConflictTools() {}

  public static List<Tool<?>> all() {
    return List.of(
        new ShowConflicts(), new ResolveConflict(), new ContinueOperation(), new AbortOperation());
  }
}
