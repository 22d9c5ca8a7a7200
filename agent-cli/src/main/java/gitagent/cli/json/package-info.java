/** The commands for scripts: one tool with JSON in and out, and the list of tools. */
@NullMarked
package gitagent.cli.json;

import org.jspecify.annotations.NullMarked;
