/** The command line: finds the command that the words name, and runs it. */
@NullMarked
package gitagent.cli;

import org.jspecify.annotations.NullMarked;
