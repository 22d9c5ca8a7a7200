/**
 * Branches that sit on one another: finding them, and keeping them up to date with the main branch.
 */
@NullMarked
package gitagent.tools.stack;

import org.jspecify.annotations.NullMarked;
