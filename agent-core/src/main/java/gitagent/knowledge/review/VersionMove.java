package gitagent.knowledge.review;

import java.util.List;

/**
 * A rollback, a revert or an activation, before or after it is made.
 *
 * @param change its reason, checks and risk; once it is made, the version that it led to
 * @param listing every file that it adds, changes or removes
 */
public record VersionMove(StateChange change, List<ListedEdit> listing) {}
