/** Works out from the snapshots what an undo or a redo must restore, and restores it. */
@NullMarked
package gitagent.journal.undo;

import org.jspecify.annotations.NullMarked;
