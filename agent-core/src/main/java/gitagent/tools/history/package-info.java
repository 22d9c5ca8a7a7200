/** Merging, and moving or rewriting commits. */
@NullMarked
package gitagent.tools.history;

import org.jspecify.annotations.NullMarked;
