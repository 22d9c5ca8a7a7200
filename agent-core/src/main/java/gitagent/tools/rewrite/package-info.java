/**
 * One plan of commits and refs, on which every rewrite of history is built, and the rebase that
 * carries it out.
 */
@NullMarked
package gitagent.tools.rewrite;

import org.jspecify.annotations.NullMarked;
