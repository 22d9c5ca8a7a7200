/** The commands for the agent's state. */
@NullMarked
package gitagent.cli.state;

import org.jspecify.annotations.NullMarked;
