package gitagent.contract;

import org.jspecify.annotations.Nullable;

/**
 * A ref that a push sets on a remote. No rehearsal can show that, so the step says it.
 *
 * @param ref its full name there
 * @param commit null if the ref is deleted
 */
public record RemoteUpdate(String remote, String ref, @Nullable String commit) {}
