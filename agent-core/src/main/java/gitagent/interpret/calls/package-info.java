/** Turns the clauses that an interpreter found into tool calls. */
@NullMarked
package gitagent.interpret.calls;

import org.jspecify.annotations.NullMarked;
