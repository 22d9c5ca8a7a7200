/** Saves the state before a change, and records what the change did to it. */
@NullMarked
package gitagent.journal.snapshot;

import org.jspecify.annotations.NullMarked;
