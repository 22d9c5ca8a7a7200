/** The audit log, where the journal keeps its files, and the lock that changes take turns on. */
@NullMarked
package gitagent.journal.log;

import org.jspecify.annotations.NullMarked;
