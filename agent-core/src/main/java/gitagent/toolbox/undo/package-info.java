/** Undo, redo and the search for lost work. */
@NullMarked
package gitagent.toolbox.undo;

import org.jspecify.annotations.NullMarked;
