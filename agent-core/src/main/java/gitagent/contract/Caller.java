package gitagent.contract;

import org.jspecify.annotations.Nullable;

/**
 * Who is calling.
 *
 * @param actor the name in the journal
 * @param stateCommit the version of the agent's state that this conversation is pinned to, if any
 */
public record Caller(String actor, Kind kind, @Nullable String stateCommit) {
  public enum Kind {
    /** A person in the REPL, a one-shot command or the web page. */
    PERSON,
    /** A program using {@code git-agent tool}. */
    SCRIPT,
    /** Another agent, over MCP. */
    CLIENT,
    /** The scheduler, with nobody watching. */
    UNATTENDED
  }
}
