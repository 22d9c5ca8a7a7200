package gitagent.knowledge;

import org.jspecify.annotations.Nullable;

/**
 * What a generated commit message must follow.
 *
 * @param convention "conventional", "plain" (no type prefix), or null if the policy is silent
 * @param memories the person's preferences as a bullet list; may be empty
 */
public record CommitStyle(
    @Nullable String convention, @Nullable Integer maxSubject, String memories) {}
