/** Folding uncommitted edits into older commits, line by line and without a merge. */
@NullMarked
package gitagent.tools.absorb;

import org.jspecify.annotations.NullMarked;
