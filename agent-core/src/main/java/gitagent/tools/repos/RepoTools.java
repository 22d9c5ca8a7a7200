package gitagent.tools.repos;

import gitagent.contract.Tool;
import java.util.List;

/** This group's part of the registry. */
public final class RepoTools {
  private RepoTools() {}

  public static List<Tool<?>> all() {
    return List.of(new ReposOverview(false));
  }

  /** Their stand-ins for a front end that is locked to one repository. */
  public static List<Tool<?>> confined() {
    return List.of(new ReposOverview(true));
  }
}
