/** The one way from a call to a change: risk, consent, snapshot, execution. */
@NullMarked
package gitagent.guard;

import org.jspecify.annotations.NullMarked;
