/** What every command is given: its arguments, the agent, the screen and the person. */
@NullMarked
package gitagent.cli.command;

import org.jspecify.annotations.NullMarked;
