package gitagent.cases;

import gitagent.journal.log.TypedRequest;
import java.util.List;

/**
 * A request that a person kept as a test.
 *
 * @param remotes what each held before the request, as far as this repository knew
 */
public record KeptCase(int format, String name, TypedRequest request, List<Remote> remotes) {
  static final int FORMAT = 1;

  /**
   * A remote of the repository.
   *
   * @param urls all that it is fetched from or pushed to
   * @param refs an id, a space and a full name for each
   */
  public record Remote(String name, List<String> urls, List<String> refs) {}
}
