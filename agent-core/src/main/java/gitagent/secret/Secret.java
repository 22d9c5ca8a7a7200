package gitagent.secret;

/**
 * A secret's place in a line.
 *
 * @param kind such as "a GitHub token"
 * @param sure false for what is worth hiding from a model but not worth stopping a commit for
 */
public record Secret(String kind, int start, int end, boolean sure) {}
