package gitagent.knowledge.sync;

import gitagent.knowledge.review.StateChange;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a sync did, or in a dry run would do. All text is raw: escape it.
 *
 * @param sent the reason of each version that went to the remote
 * @param candidates all that has arrived and waits for review
 */
public record SyncReport(
    String remote, List<String> sent, List<Waiting> candidates, List<String> warnings) {
  /**
   * One candidate.
   *
   * @param change null in a dry run, which stores none
   * @param project the clone to review it in; null if it is for all projects
   */
  public record Waiting(String reason, @Nullable StateChange change, @Nullable Path project) {}
}
