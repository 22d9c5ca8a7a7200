/** The entry for every front end. */
@NullMarked
package gitagent;

import org.jspecify.annotations.NullMarked;
