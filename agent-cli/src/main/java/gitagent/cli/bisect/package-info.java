/** The command that finds the first bad commit. */
@NullMarked
package gitagent.cli.bisect;

import org.jspecify.annotations.NullMarked;
