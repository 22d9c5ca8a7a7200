/**
 * The way in to the audit log and the snapshots: the guard writes them, and front ends read them.
 */
@NullMarked
package gitagent.journal;

import org.jspecify.annotations.NullMarked;
