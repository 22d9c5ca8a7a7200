/** The audit log, the snapshots taken before every change, and undo. */
@NullMarked
package gitagent.journal;

import org.jspecify.annotations.NullMarked;
