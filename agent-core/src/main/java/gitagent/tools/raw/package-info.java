/** run_git: the long tail of git, held to an allow-list of subcommands and options. */
@NullMarked
package gitagent.tools.raw;

import org.jspecify.annotations.NullMarked;
