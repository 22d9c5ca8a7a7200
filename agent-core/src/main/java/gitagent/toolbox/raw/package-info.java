/** The long tail of git, behind an allow-list. */
@NullMarked
package gitagent.toolbox.raw;

import org.jspecify.annotations.NullMarked;
