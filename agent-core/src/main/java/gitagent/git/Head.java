package gitagent.git;

import org.jspecify.annotations.Nullable;

/**
 * Where HEAD is.
 *
 * @param ref the full name of the branch; null when HEAD is detached
 * @param commit null before the branch's first commit
 */
public record Head(@Nullable String ref, @Nullable ObjectId commit) {}
