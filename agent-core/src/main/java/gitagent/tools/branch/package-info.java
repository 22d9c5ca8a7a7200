/** Listing, making, switching and deleting branches. */
@NullMarked
package gitagent.tools.branch;

import org.jspecify.annotations.NullMarked;
