/** Undo, redo and the search for lost work. */
@NullMarked
package gitagent.tools.undo;

import org.jspecify.annotations.NullMarked;
