/** Getting out of a stopped merge, rebase or pick. */
@NullMarked
package gitagent.tools.conflict;

import org.jspecify.annotations.NullMarked;
