/** Committing, and writing commit messages. */
@NullMarked
package gitagent.toolbox.commit;

import org.jspecify.annotations.NullMarked;
