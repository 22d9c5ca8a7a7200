/** The only place that starts git: a read-only view with typed reads, and a separate writer. */
@NullMarked
package gitagent.git;

import org.jspecify.annotations.NullMarked;
