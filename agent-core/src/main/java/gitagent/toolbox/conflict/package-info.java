/** Getting out of a stopped merge, rebase or pick. */
@NullMarked
package gitagent.toolbox.conflict;

import org.jspecify.annotations.NullMarked;
