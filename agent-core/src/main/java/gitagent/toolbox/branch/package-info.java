/** Listing, making, switching and deleting branches. */
@NullMarked
package gitagent.toolbox.branch;

import org.jspecify.annotations.NullMarked;
