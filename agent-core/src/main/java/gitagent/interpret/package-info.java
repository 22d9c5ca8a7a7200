/** Turns a person's words into tool calls without a model, and replies in their language. */
@NullMarked
package gitagent.interpret;

import org.jspecify.annotations.NullMarked;
