package gitagent.contract;

import org.jspecify.annotations.Nullable;

/**
 * Who is calling.
 *
 * @param actor the name in the journal
 * @param stateCommit the version of the agent's state that this conversation is pinned to, if any
 * @param via the front end, which the journal records beside the actor
 */
public record Caller(String actor, Kind kind, @Nullable String stateCommit, Via via) {
  public enum Via {
    TERMINAL,
    PAGE,
    SCRIPT,
    MCP,
    AUTOMATION,
    /** A case on a scratch copy. A step that would leave the copy is recorded and not run. */
    CASE
  }

  /** For the usual front end of its kind. */
  public Caller(String actor, Kind kind, @Nullable String stateCommit) {
    this(
        actor,
        kind,
        stateCommit,
        switch (kind) {
          case PERSON -> Via.TERMINAL;
          case SCRIPT -> Via.SCRIPT;
          case CLIENT -> Via.MCP;
          case UNATTENDED -> Via.AUTOMATION;
        });
  }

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
