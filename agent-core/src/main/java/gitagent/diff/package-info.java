/** Which paths differ, and which of them a call has chosen. */
@NullMarked
package gitagent.diff;

import org.jspecify.annotations.NullMarked;
