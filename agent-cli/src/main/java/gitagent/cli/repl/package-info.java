/** The conversation in a terminal or a pipe. */
@NullMarked
package gitagent.cli.repl;

import org.jspecify.annotations.NullMarked;
