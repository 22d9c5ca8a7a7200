package gitagent.interpret;

import gitagent.contract.Context;

/**
 * Turns a request into tool calls on this machine. A model, if one is set, gets what it cannot
 * read.
 */
public interface Interpreter {
  /** Reads the request against the repository as it is now, and changes nothing. */
  Interpretation interpret(String request, Context context);
}
