/** Committing, and writing commit messages. */
@NullMarked
package gitagent.tools.commit;

import org.jspecify.annotations.NullMarked;
